// Every branch tool through MCP, and every store command, on a small store and on a large one.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { findProject } from '../../shared/base/project.ts'
import { fork } from '../../shared/branches/fork/fork.ts'
import { recordMerge } from '../../shared/branches/merge/merge.ts'
import { saveNote } from '../../shared/branches/notes.ts'
import { openScope } from '../../shared/branches/scope.ts'
import { Store } from '../../shared/branches/store/store.ts'
import { ClaudeLog } from '../support/claude-log.ts'
import { connect } from '../support/mcp-client.ts'
import { COMMAND, sandbox } from '../support/sandbox.ts'
import { bareNode, compare, race, report } from './measure.ts'

const ROUNDS = 21
const TURNS_A_SESSION = 50

function work(log, topic) {
  for (let turn = 0; turn < TURNS_A_SESSION; turn++) {
    log.user(`Port the ${topic} handler ${turn} to the new router, and keep its retry limit`)
    log.edit(`src/${topic}/handler-${turn % 12}.ts`).run('npm test')
    log.say(
      `Handler ${turn} of ${topic} uses the router. Its retry limit stays at ${turn % 7}, because callers rely on it.`,
    )
  }
  return log
}

/** A project in which each branch was forked from its own session of 200 messages, and every tenth was merged. */
async function projectWith(branches) {
  const box = sandbox()
  Object.assign(process.env, box.env)
  const store = new Store({ path: join(box.env.OFFSHOOT_HOME, 'offshoot.db') })
  const as = log =>
    openScope(store, findProject(box.project), {
      session: log && { host: 'claude', id: log.id, path: log.save(box.home) },
    })
  const session = topic => work(new ClaudeLog({ cwd: box.project }), topic)

  for (let number = 1; number < branches; number++) {
    const { digest, branch } = await fork(as(session(`topic${number}`)), { name: `branch-${number}` })
    const child = new ClaudeLog({ cwd: box.project }).turn(digest, 'Ready.')
    await saveNote(as(child), `Topic ${number} keeps its own queue.`)
    if (number % 10 === 1) await recordMerge(as(), { branch: branch.id })
  }
  const { digest } = await fork(as(session('billing')), { name: 'work' })
  const log = work(new ClaudeLog({ cwd: box.project }).turn(digest, 'Ready.'), 'refunds').user('Merge this')
  log.assistant([{ type: 'tool_use', id: 'toolu_bench', name: 'mcp__offshoot__recall', input: {} }])
  await saveNote(as(log), 'Refunds keep their own queue.')
  const [nodes] = store.column('SELECT count(*) FROM nodes')
  store.close()
  return { ...box, nodes, log: log.save(box.home), id: log.id }
}

/** Each tool's arguments in a round. A tool that removes something removes what an earlier one made. */
const CALLS = {
  recall: () => ({ query: 'retry limit of handler 31' }),
  get_current_branch: () => ({}),
  list_branches: () => ({}),
  get_branch_log: () => ({}),
  get_branch_diff: () => ({}),
  get_branch_notes: () => ({}),
  summarize_branch_diff: () => ({}),
  list_main_summaries: () => ({}),
  get_merge_history: () => ({}),
  get_context_overview: () => ({}),
  get_workflow_prompt: () => ({}),
  suggest_branch_workflow: () => ({}),
  enable_toolset: () => ({ name: 'demo' }),
  export_branch_markdown: () => ({}),
  export_main_markdown: () => ({}),
  save_note: round => ({ content: `Note ${round}` }),
  delete_note: (round, results) => ({ id: results.save_note[round].match(/note (\w+)/)[1] }),
  create_branch: round => ({ name: `made-${round}` }),
  rename_branch: round => ({ branch: `made-${round}`, name: `renamed-${round}` }),
  switch_branch: round => ({ branch: `renamed-${round}` }),
  delete_branch: round => ({ branch: `renamed-${round}` }),
  start_new_session: () => ({}),
  merge_branch_summary: round => ({ summary: `Outcome ${round}` }),
  merge_summary_to_main: round => ({ branch: 'work', summary: `Result ${round}` }),
  fork_session: round => ({ name: `fork-${round}` }),
  create_branch_from_head: round => ({ name: `chat-${round}`, branch: 'main' }),
  append_message_node: round => ({ message: `Message ${round}` }),
  route_user_message: () => ({ message: 'Hello', branch: 'main' }),
  set_model_provider: round => ({
    provider: 'openai-compatible',
    model: `m${round}`,
    base_url: 'http://127.0.0.1:9/v1',
  }),
  set_model_api_key: round => ({ api_key: `made-up-key-${round}` }),
  get_model_status: () => ({}),
  create_demo_data: () => ({}),
  export_demo_markdown: () => ({}),
  reset_demo_data: () => ({}),
}

const COMMANDS = {
  tree: () => ['tree'],
  sessions: () => ['sessions'],
  'sessions --limit 20': () => ['sessions', '--limit', '20'],
  recall: () => ['recall', 'retry limit', '--branch', 'work'],
  note: (_, round) => ['note', `Note ${round}`, '--branch', 'work'],
  merge: (_, round) => ['merge', 'work', '--summary', `Summary ${round}`],
  export: () => ['export', 'work'],
  fork: box => ['fork', box.log],
  open: () => ['open', 'fork-0', '--to', 'stdout'],
  demo: () => ['demo'],
  model: () => ['model', 'status'],
  install: () => ['install', 'cursor'],
  doctor: () => ['doctor'],
  uninstall: () => ['uninstall', 'cursor'],
  forget: (_, round) => ['forget', `unheard of ${round}`, '--yes'],
}

async function timeTools(projects) {
  const servers = await Promise.all(
    projects.map(async box => ({ ...(await connect(box, { args: ['--toolsets', 'all'] })), results: {} })),
  )
  for (const [tool, argumentsOf] of Object.entries(CALLS)) {
    const [small, large] = servers.map(({ call, results }) => async round => {
      results[tool] ??= []
      results[tool].push(await call(tool, argumentsOf(round, results), { 'claudecode/toolUseId': 'toolu_bench' }))
    })
    const times = await race({ small, large }, ROUNDS)
    compare(`${tool}, large store`, { ours: times.large, reference: times.small, against: 'small store', atMost: 3 })
  }
  await Promise.all(servers.map(server => server.close()))
}

async function timeCommands(projects) {
  for (const [name, argumentsOf] of Object.entries(COMMANDS)) {
    const [small, large] = projects.map(box => round => {
      const { status, stderr } = box.offshoot(argumentsOf(box, round), { env: { PATH: '' } })
      if (status !== 0) throw new Error(stderr)
    })
    const times = await race({ bare: bareNode(), small, large }, name === 'forget' ? 3 : 9)
    compare(`offshoot ${name}, small store`, { ours: times.small, reference: times.bare, against: 'bare Node' })
    compare(`offshoot ${name}, large store`, { ours: times.large, reference: times.small, against: 'small store' })
  }
}

/** From the spawn to the answer to the last request, which is sent once the handshake is answered. */
async function timeStart(label, request, atMost) {
  const { project, env } = sandbox({ repository: true })
  const line = message => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } }
  let server
  const times = await race(
    {
      bare: bareNode(),
      async ours() {
        server = spawn(process.execPath, [COMMAND, 'mcp'], { cwd: project, env })
        server.stdin.write(line({ id: 1, method: 'initialize', params: hello }))
        await once(server.stdout, 'data')
        server.stdin.write(line({ method: 'notifications/initialized' }) + line({ id: 2, ...request }))
        await once(server.stdout, 'data')
      },
      stop: () => once(server.stdin.end() && server, 'exit'),
    },
    ROUNDS,
  )
  compare(label, { ours: times.ours, reference: times.bare, against: 'bare Node', atMost })
}

export async function bench() {
  await timeStart('start to tools/list', { method: 'tools/list' }, 2)
  await timeStart('start to a first call’s result', { method: 'tools/call', params: { name: 'list_branches' } })

  const projects = [await projectWith(10), await projectWith(1000)]
  console.log(`small store: 10 branches, ${projects[0].nodes} nodes; large: 1,000 branches, ${projects[1].nodes} nodes`)
  await timeTools(projects)
  for (const { home } of projects) mkdirSync(join(home, '.cursor'))
  await timeCommands(projects)
  const { newNodes } = JSON.parse(projects[1].offshoot(['fork', projects[1].log, '--json']).stdout)
  report('nodes stored by forking an unchanged session again', { value: newNodes, atMost: 0 })
}
