// A stand-in for DSH 0.2, written from its public source. It keeps the rules that 0.1.0 does not have:
// `readSession` and `rpc.handle` throw, there is no web server and no `sessions.open`, a session can be reached in
// the page only while it is shown, and the log is in format 4.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { onTestFinished } from 'vitest'
import { Cell } from '../../plugin/dsh/client/cell.ts'
import { Page } from '../../plugin/dsh/client/page.ts'
import { DshLog } from '../support/dsh-log.ts'
import { ROOT, sandbox } from '../support/sandbox.ts'

const SANDBOXES = ['read-only', 'workspace-write', 'danger-full-access']

const refuse = what => () => {
  throw new Error(`${what} does not work in this release`)
}

/** A context as DSH's plugins get one: `inject` waits for ever when a service is missing. */
export function contextWith(services) {
  const ctx = {
    ...services,
    get: name => ctx[name],
    inject: (names, use) => names.every(name => ctx[name]) && use(ctx),
    effect: start => onTestFinished(start()),
  }
  return ctx
}

export class NewerDsh {
  box = sandbox()
  logs = new Map()
  routes = new Map()
  tools = new Map()
  listeners = []
  warnings = []
  archived = []
  openObservations = 0
  /** Each composer's text, and whether the user's file chips in it are still chips. */
  drafts = new Map()
  shownId
  host = this.#hostContext()
  page = new Page(this.#pageContext())

  async start() {
    Object.assign(process.env, this.box.env)
    const plugin = await import(pathToFileURL(join(ROOT, 'dist/dsh/host.js')).href)
    plugin.apply(this.host)
    return this
  }

  addSession({ sandbox = 'workspace-write', ...header } = {}) {
    const log = new DshLog({ cwd: this.box.project, version: 4, agentPreset: 'standard', ...header })
    this.logs.set(log.id, log.event('sandbox/mode', { mode: sandbox }))
    this.drafts.set(log.id, { text: '', hasChips: false })
    return log
  }

  /** Sends the composer's text, or `prompt`, and lets the model answer. */
  send(log, reply, prompt = this.drafts.get(log.id).text) {
    this.drafts.get(log.id).text = ''
    log.event('turn/start').user(prompt)
    for (const listener of this.listeners) listener(this.host.sessions.get(log.id), log.events.at(-1))
    log.say(reply).event('turn/end')
  }

  latest(log, type) {
    return log.events.findLast(event => event.type === type)?.data
  }

  #hostContext() {
    const logOf = session => this.logs.get(session.header.id)
    return contextWith({
      logger: { warn: message => this.warnings.push(message) },
      on: (name, listener) => name === 'session/event' && this.listeners.push(listener),
      sessions: { get: id => (this.logs.has(id) ? { header: this.logs.get(id).header } : undefined) },
      sessionQuery: { readSession: refuse('readSession'), observeSession: async id => this.#observe(id) },
      connection: {
        rpc: { handle: refuse('rpc.handle') },
        fetch: { register: route => this.routes.set(route.path, route) },
      },
      tools: { register: tool => this.tools.set(tool.name, tool) },
      sessionTitle: { rename: (session, title) => logOf(session).event('session/title', { title }) },
      permissionPresets: {
        names: SANDBOXES,
        resolve: name => ({ sandbox: name }),
        set: (session, mode) => logOf(session).event('sandbox/mode', { mode }),
      },
    })
  }

  #observe(id) {
    const log = this.logs.get(id)
    if (!log) throw Object.assign(new Error('not found'), { code: 'SESSION_QUERY_SESSION_NOT_FOUND' })
    this.openObservations++
    return { header: log.header, events: [...log.events], [Symbol.dispose]: () => this.openObservations-- }
  }

  #pageContext() {
    const summaries = () =>
      [...this.logs].map(([id, log]) => [id, { cwd: log.cwd, blank: !this.latest(log, 'turn/start') }])
    let unmount
    return contextWith({
      locale: new Cell({ active: 'en' }),
      workspaces: {
        archiveSession: async id => this.archived.push(id),
        list: { getSnapshot: () => ({ items: [{ workspaceId: 'shop', sessionIds: [...this.logs.keys()] }] }) },
      },
      sessions: {
        list: { getSnapshot: () => ({ byId: Object.fromEntries(summaries()) }), subscribe: () => () => {} },
        create: async () => this.addSession().id,
        binding: id => (id === this.shownId ? { ctx: this.drafts.get(id) } : undefined),
      },
      uiWorkspace: {
        openSession: id => {
          unmount?.()
          this.shownId = id
          unmount = this.page.composers.attach(id)
        },
      },
      'remote.agentPresets': {
        select: async (id, agentPreset) => {
          this.logs.get(id).event('agent-preset/selected', { agentPreset })
          return { ok: true, value: agentPreset }
        },
      },
      conversation: {
        input: {
          for: draft => ({
            state: { getSnapshot: () => ({ draft: draft.text }) },
            setDraft: text => Object.assign(draft, { text, hasChips: false }),
          }),
          requestDraftInitialization: ({ ctx: draft }, { prompt, whenDraftExists }) => {
            if (draft.text && whenDraftExists !== 'append') return 'preserved'
            draft.text += prompt
            return 'applied'
          },
        },
      },
      connection: { rpc: { call: (channel, endpoint, payload) => this.#post(`${channel}/${endpoint}`, payload) } },
    })
  }

  async #post(path, payload) {
    const route = this.routes.get(path)
    if (!route) throw new Error(`transport failure for ${path}: HTTP 404`)
    const body = JSON.stringify({ type: 'client-request', rpcId: 'one', payload })
    const headers = { 'content-type': 'application/json' }
    const response = await route.fetch(new Request(`http://127.0.0.1${path}`, { method: 'POST', headers, body }))
    const { type, rpcId, result } = await response.json()
    if (type !== 'server-response' || rpcId !== 'one') throw new TypeError('invalid server-response envelope')
    return result
  }
}
