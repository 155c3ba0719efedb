// The library as one DSH process uses it: one store, and a caller for each session.
import * as z from 'zod'
import { logOffer } from '../../../shared/activity/call-log.ts'
import { announceServer } from '../../../shared/activity/presence.ts'
import { OffshootError } from '../../../shared/base/error.ts'
import { findProject } from '../../../shared/base/project.ts'
import { getBranch } from '../../../shared/branches/branches.ts'
import { receivePrompt } from '../../../shared/branches/merge/delivery.ts'
import type { LogReader } from '../../../shared/branches/scope.ts'
import { knownSession } from '../../../shared/branches/session/sessions.ts'
import { type Caller, scopeOf } from '../../../shared/tools/caller.ts'
import { newConnection } from '../../../shared/tools/connection.ts'
import { callTool } from '../../../shared/tools/gate.ts'
import { fitsProject } from '../../../shared/tools/toolsets.ts'
import { answer, type ViewReply } from '../../../shared/tools/views/operation.ts'
import { object } from '../../../shared/transcript/json.ts'
import type { SessionRef } from '../../../shared/transcript/turn.ts'
import type { SessionAddress } from '../protocol.ts'
import type { HostContext, LiveSession } from './dsh.ts'
import { logReader } from './logs.ts'
import { MODEL_TOOLS } from './model-tools.ts'
import { OPERATIONS, type Request } from './operations.ts'

const CALL = z.object({
  name: z.string(),
  payload: z.unknown(),
  session: z.object({ id: z.string(), cwd: z.string().optional() }),
})

export type LoadService = () => Promise<Service>

export class Service {
  readonly #ctx: HostContext
  readonly #connection = newConnection()
  readonly #readLog: LogReader
  readonly #withdrawPresence = announceServer({ via: 'dsh' })

  constructor(ctx: HostContext) {
    this.#ctx = ctx
    this.#readLog = logReader(ctx)
  }

  /** Serves one call from the page. */
  async answer(raw: unknown): Promise<ViewReply> {
    const { session, ...request } = CALL.parse(raw)
    const contextOf = (): Request => ({ ctx: this.#ctx, caller: this.#callerIn(session), sessionId: session.id })
    return answer(OPERATIONS, request, contextOf)
  }

  async runTool(name: string, input: unknown, session?: LiveSession, signal?: AbortSignal): Promise<string> {
    const tool = MODEL_TOOLS.find(known => known.name === name)
    if (!tool || !session) throw new OffshootError('bad-input', `${name} works only in a session.`)
    const caller = { ...this.#callerIn(this.#chatOf(session).header), signal }
    const offered = MODEL_TOOLS.filter(({ toolset }) => fitsProject(toolset, caller.project)).map(known => known.name)
    logOffer(caller, offered)
    return (await callTool(tool, object(input), caller)).pagedText
  }

  /** Binds a new branch's session and names it after the branch, and records the merges that the prompt holds. */
  async receivePrompt(session: LiveSession, prompt: string): Promise<void> {
    const ref = refOf(session.header)
    const scope = await scopeOf(this.#callerIn(session.header))
    const wasBound = knownSession(scope, ref)?.provisional === 0
    await receivePrompt(scope, ref, prompt)
    const bound = knownSession(scope, ref)
    if (wasBound || !bound?.forkId) return
    const { title } = getBranch(scope, bound.branchId)
    if (title) this.#ctx.get('sessionTitle')?.rename(session, title)
  }

  close(): void {
    this.#withdrawPresence()
    this.#connection.store?.close()
    this.#connection.store = undefined
  }

  #callerIn(session: SessionAddress): Caller {
    const cwd = this.#ctx.sessions.get(session.id)?.header.cwd ?? session.cwd
    if (!cwd) throw new OffshootError('not-found', 'This session has no folder, so it belongs to no project.')
    return {
      connection: this.#connection,
      via: 'dsh',
      project: findProject(cwd),
      findSession: async () => refOf(session),
      readLog: this.#readLog,
    }
  }

  /** A sub-agent works for the chat that started it, and stands on that chat's branch. */
  #chatOf(session: LiveSession): LiveSession {
    const { origin, parentSession } = session.header
    const parent = origin === 'subagent' && parentSession ? this.#ctx.sessions.get(parentSession) : undefined
    return parent ? this.#chatOf(parent) : session
  }
}

function refOf({ id }: SessionAddress): SessionRef {
  return { host: 'dsh', id }
}
