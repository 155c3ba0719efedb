// A warm call through Offshoot, beside the same question put to the backend's own server by the same MCP client.
import { chmodSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { setup } from '../hosts/backends/setup.ts'
import { userOf } from '../hosts/backends/user.ts'
import { connect } from '../support/mcp-client.ts'
import { ROOT, sandbox, writeFiles } from '../support/sandbox.ts'
import { compare, race } from './measure.ts'

const WARM_UP_ROUNDS = 20
const ROUNDS = 101
const KEYWORDS = ['install', 'license', 'npm package', 'browser support', 'options', 'error']
/** No document has all these words, so qmd alone gives nothing, and Offshoot searches a second time. */
const QUESTION = 'how does a walrus handle stream errors'
const SYMBOLS = ['makeDigest', 'appendChat', 'findProject', 'redact']

/** Up to `limit` of a folder's files with that ending, by path. */
function filesOf(folder, ending, limit) {
  const paths = readdirSync(folder, { recursive: true }).filter(path => path.endsWith(ending))
  const chosen = paths.sort().slice(0, limit)
  return Object.fromEntries(
    chosen.map(path => [path.replaceAll('node_modules', 'uses'), readFileSync(join(folder, path))]),
  )
}

/** Offshoot's server and the backend's own, both in one folder. */
async function bothServers(backend, user, folder) {
  const direct = new Client({ name: 'bench', version: '1' })
  const options = { command: backend, args: ['mcp'], cwd: folder, env: user.env, stderr: 'ignore' }
  await direct.connect(new StdioClientTransport(options))
  const { call, close } = await user.serve(folder)
  return {
    call,
    async ask(name, input) {
      const { isError, content } = await direct.callTool({ name, arguments: input })
      if (isError) throw new Error(content[0].text)
    },
    close: () => Promise.all([direct.close(), close()]),
  }
}

async function warmRace(tasks) {
  await race(tasks, WARM_UP_ROUNDS)
  return race(tasks, ROUNDS)
}

async function timeQmd(label, files) {
  const user = userOf('qmd')
  const folder = user.repository('docs', files)
  user.shell(folder, 'qmd collection add . --name docs')
  const { call, ask, close } = await bothServers('qmd', user, folder)
  const time = queryAt =>
    warmRace({
      ours: round => call('find_docs', { query: queryAt(round) }),
      reference: round =>
        ask('query', {
          searches: [{ type: 'lex', query: queryAt(round) }],
          collections: ['docs'],
          limit: 5,
          rerank: false,
        }),
    })
  const keywordsAt = round => KEYWORDS[round % KEYWORDS.length]
  const warm = await time(keywordsAt)
  compare(`find_docs, ${label}`, { ...warm, against: 'qmd asked directly', atMost: 1.2 })
  compare(`find_docs with a second search, ${label}`, {
    ...(await time(() => QUESTION)),
    against: "qmd's empty answer",
  })
  await close()

  const { cold } = await race(
    { cold: round => user.shell(folder, `qmd search --json -c docs "${keywordsAt(round)}"`) },
    7,
  )
  compare(`starting qmd, ${label}`, { ours: cold, reference: warm.ours, against: 'warm find_docs', atLeast: 10 })
}

async function timeGitnexus() {
  const user = userOf('gitnexus')
  const repo = user.repository('code', filesOf(join(ROOT, 'shared'), '.ts', Infinity))
  user.shell(repo, 'gitnexus analyze --index-only')
  const { call, ask, close } = await bothServers('gitnexus', user, repo)
  const symbolAt = round => SYMBOLS[round % SYMBOLS.length]
  const times = await warmRace({
    ours: round => call('trace_arch', { query: symbolAt(round) }),
    reference: round => ask('context', { name: symbolAt(round), repo }),
  })
  compare("trace_arch, this project's library", { ...times, against: 'gitnexus asked directly', atMost: 1.2 })
  await close()
}

/** ccc needs PyPI and a model. Its stand-in answers at once, so this shows all that passing a call on costs. */
async function timeCccStandIn() {
  const box = sandbox()
  const ccc = `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, 'test/backends/fixtures/ccc.cjs')}" "$@"\n`
  writeFiles(box.home, {
    '.cocoindex_code/global_settings.yml': '',
    'shop/.cocoindex_code/settings.yml': '',
    'bin/ccc': ccc,
  })
  chmodSync(join(box.home, 'bin/ccc'), 0o755)
  const env = { ...box.env, PATH: join(box.home, 'bin') }
  const { call, ask, close } = await bothServers('ccc', { env, serve: () => connect(box, { env }) }, box.project)
  const times = await warmRace({
    ours: () => call('search_semantic', { query: 'log in' }),
    reference: () => ask('search', { query: 'log in', limit: 5, refresh_index: false }),
  })
  compare('search_semantic, with a stand-in for ccc', { ...times, against: 'the stand-in asked directly' })
  await close()
}

export async function bench() {
  setup()
  const readmes = limit => filesOf(join(ROOT, 'node_modules'), 'README.md', limit)
  await timeQmd("20 dependencies' READMEs", readmes(20))
  await timeQmd("all dependencies' READMEs", readmes(Infinity))
  await timeGitnexus()
  await timeCccStandIn()
}
