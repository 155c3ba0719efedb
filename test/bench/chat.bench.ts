// Branch chat: what it adds to the server's start, and how building a context grows.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { findProject } from '../../shared/base/project.ts'
import { appendChat } from '../../shared/branches/chat-line.ts'
import { createBranch } from '../../shared/branches/manage.ts'
import { openScope } from '../../shared/branches/scope.ts'
import { Store } from '../../shared/branches/store/store.ts'
import { modelServer } from '../chat/model-server.ts'
import { connect } from '../support/mcp-client.ts'
import { COMMAND, sandbox, writeFiles } from '../support/sandbox.ts'
import { bareNode, compare, race } from './measure.ts'

const CLIENT = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } }
const OPENING = [
  { id: 1, method: 'initialize', params: CLIENT },
  { id: 2, method: 'tools/list' },
].map(message => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)

/** A task that ends when a new server has listed its tools. */
function listing(box, exits) {
  return async () => {
    const server = spawn(process.execPath, [COMMAND, 'mcp'], { cwd: box.project, env: box.env })
    exits.push(once(server, 'exit'))
    server.stdin.write(OPENING.join(''))
    for await (const text of server.stdout) if (text.includes('"tools":[')) break
    server.stdin.end()
  }
}

async function timeStart() {
  const [plain, configured] = [sandbox(), sandbox()]
  writeFiles(configured.env.OFFSHOOT_HOME, { '.env': 'OFFSHOOT_MODEL_PROVIDER=anthropic\n' })
  const exits = []
  const settle = () => Promise.all(exits)
  const tasks = { plain: listing(plain, exits), settle, configured: listing(configured, exits), settleAgain: settle }
  const times = await race({ bare: bareNode(), ...tasks }, 31)
  const label = 'server start with a provider set'
  compare(label, { ours: times.configured, reference: times.plain, against: 'with none', atMost: 1.1 })
  compare(label, { ours: times.configured, reference: times.bare, against: 'bare Node', atMost: 2 })
}

function messages(amount) {
  return Array.from({ length: amount }, (_, index) =>
    index % 2 === 0
      ? {
          kind: 'prompt',
          text: `Should worker_${index} retry when queue ${index % 17} is slow? Keep the limit in mind.`,
        }
      : {
          kind: 'reply',
          text: `We chose ${index % 7} retries for worker_${index - 1}, because its callers wait. `.repeat(4),
        },
  )
}

/** A project that has a branch of each given length, named by it, among `others` branches of 200 messages. */
async function projectWith(lengths, others = 0) {
  const box = sandbox()
  const store = new Store({ path: join(box.env.OFFSHOOT_HOME, 'offshoot.db') })
  const scope = openScope(store, findProject(box.project))
  const add = async (name, length) => appendChat(scope, (await createBranch(scope, { name })).id, messages(length))
  for (const length of lengths) await add(`chat-${length}`, length)
  for (let number = 0; number < others; number++) await add(`other-${number}`, 200)
  store.close()
  return box
}

async function timeContexts() {
  const boxes = [await projectWith([100, 1000]), await projectWith([100, 4000, 40_000], 800)]
  const [small, large] = await Promise.all(boxes.map(box => connect(box, { args: ['--toolsets', 'chat'] })))
  const preview = (server, length) => () => server.call('get_branch_context_preview', { branch: `chat-${length}` })

  const times = await race({ 100: preview(small, 100), 1000: preview(small, 1000), large: preview(large, 100) }, 31)
  Object.assign(times, await race({ 4000: preview(large, 4000), 40000: preview(large, 40_000) }, 5))
  const grows = (label, long, short) =>
    compare(label, { ours: times[long], reference: times[short], against: 'a tenth as many', atMost: 12 })
  grows('context of 1,000 messages', 1000, 100)
  grows('context of 40,000 messages, most of them digested', 40_000, 4000)
  const label = 'context of 100 messages, in a store of 200,000'
  compare(label, { ours: times.large, reference: times[100], against: 'of 1,100', atMost: 1.5 })
  await Promise.all([small.close(), large.close()])
}

async function timeCalls() {
  const model = await modelServer()
  for (const provider of ['anthropic', 'openai-compatible']) {
    const env = { OFFSHOOT_MODEL_PROVIDER: provider, OFFSHOOT_MODEL_NAME: 'x', OFFSHOOT_MODEL_BASE_URL: model.url }
    const server = await connect(await projectWith([100]), { env })
    const again = ({ path, body }) => fetch(model.url + path, { method: 'POST', body: JSON.stringify(body) })
    const times = await race({
      ours: () => server.call('branch_chat', { branch: 'chat-100', message: 'And now?' }),
      reference: async () => (await again(model.last())).text(),
    })
    compare(`branch_chat through ${provider}, with a model that answers at once`, {
      ...times,
      against: 'its request alone',
    })
    const test = await race({
      ours: () => server.call('test_model_connection'),
      reference: async () => (await again(model.last())).text(),
    })
    compare(`test_model_connection through ${provider}`, { ...test, against: 'its request alone' })
    await server.close()
  }
  model.close()
}

export async function bench() {
  await timeStart()
  await timeContexts()
  await timeCalls()
}
