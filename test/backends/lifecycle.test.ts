// What all backends share, and the adapter for ccc, against a stand-in for ccc.
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { backendHealth, retryBackends } from '../../mcp/backends/health.ts'
import { keepLooking } from '../../mcp/backends/presence.ts'
import { findProject } from '../../shared/base/project.ts'
import { connect } from '../support/mcp-client.ts'
import { sandbox, writeFiles } from '../support/sandbox.ts'
import { survivorsOf } from './processes.ts'

const PATIENTLY = { timeout: 30_000 }
const STAND_IN = `exec "${process.execPath}" "${join(import.meta.dirname, 'fixtures/ccc.cjs')}" "$@"`

/** A project that ccc has indexed, on a machine whose PATH is one empty folder. */
function machine() {
  const box = sandbox({ name: 'my 商店', repository: true })
  const bin = join(box.home, 'my bin')
  writeFiles(box.home, { '.cocoindex_code/global_settings.yml': '' })
  writeFiles(box.project, { '.cocoindex_code/settings.yml': '' })
  const log = join(box.home, 'ccc.log')
  const logged = field => {
    const lines = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []
    return lines.flatMap(line => JSON.parse(line)[field] ?? [])
  }
  return {
    ...box,
    bin,
    logged,
    install(name = 'ccc', script = STAND_IN, folder = bin) {
      writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` })
      chmodSync(join(folder, name), 0o755)
    },
    async serve(env = {}) {
      const server = await connect(box, { env: { PATH: bin, ...env } })
      onTestFinished(server.close)
      return { ...server, search: query => server.call('search_semantic', { query }) }
    },
    /** Acts as the dashboard, which is another process than the server. */
    async asDashboard(action) {
      const { PATH } = process.env
      Object.assign(process.env, box.env, { PATH: bin })
      return action(findProject(box.project)).finally(() => Object.assign(process.env, { PATH }))
    },
  }
}

describe.skipIf(process.platform === 'win32')('a backend', () => {
  test('is listed only while its program is there, and Retry tells a running server', async () => {
    const { install, serve, asDashboard, bin, logged } = machine()
    const server = await serve()
    const onChange = vi.fn()
    server.client.setNotificationHandler(ToolListChangedNotificationSchema, onChange)
    expect(await server.toolNames()).not.toContain('search_semantic')
    await expect(server.search('login')).rejects.toThrow(/ccc is not on the PATH.*pipx install/)

    install()
    await asDashboard(retryBackends)
    await expect.poll(() => onChange.mock.calls.length, { timeout: 10_000 }).toBe(1)
    expect(await server.toolNames()).toContain('search_semantic')
    expect(logged('args')).toEqual(['version'])

    rmSync(join(bin, 'ccc'))
    await asDashboard(retryBackends)
    await expect.poll(server.toolNames, PATIENTLY).not.toContain('search_semantic')
  })

  test('is not started for the list, where all three take under 900 bytes', async () => {
    const { install, serve, logged } = machine()
    for (const name of ['qmd', 'gitnexus', 'ccc']) install(name)
    const { client, toolNames } = await serve()
    await expect.poll(toolNames, PATIENTLY).toContain('find_docs')
    const { tools } = await client.listTools()
    expect(tools.slice(-3).map(({ name }) => name)).toEqual(['find_docs', 'trace_arch', 'search_semantic'])
    expect(JSON.stringify(tools.slice(-3)).length).toBeLessThan(900)
    expect(logged('args')).toEqual([])
  })

  test('is never taken from the checkout', async () => {
    const { install, serve, project } = machine()
    install('ccc', STAND_IN, project)
    expect(await (await serve({ PATH: `.${delimiter}` })).toolNames()).not.toContain('search_semantic')
  })

  test('stays warm, and gets a query as data and no key', async () => {
    const { install, serve, logged, project } = machine()
    install()
    const { search } = await serve({ OFFSHOOT_API_KEY: 'secret' })
    const query = '--refresh; $(touch pwned) "登录"'
    const [found] = await Promise.all([search(query), search('again')])

    expect(found).toBe('src/登录.py:3-4\ndef login():')
    expect(logged('args')).toEqual(['mcp'])
    expect(logged('cwd')).toEqual([project])
    expect(logged('call')).toContainEqual({ name: 'search', arguments: { query, limit: 5, refresh_index: false } })
    expect(logged('env')[0]).toMatchObject({ COCOINDEX_DISABLE_USAGE_TRACKING: '1' })
    expect(logged('env')[0]).not.toHaveProperty('OFFSHOOT_API_KEY')
  })

  test.each([
    ['crash', /ccc stopped \(exit code 1\): Error: the embedder died.*pipx install/],
    ['hang', /no answer in 4 seconds and was stopped.*: ccc index$/],
    ['fail', /Index database not found.*: ccc index$/],
    ['nothing', /index of my 商店 is empty.*: ccc index$/],
  ])('that is asked to %s gives an error with a remedy, and then starts afresh', async (query, error) => {
    const { install, serve, logged } = machine()
    install()
    const { search } = await serve(query === 'hang' ? { OFFSHOOT_BACKEND_TIMEOUT: '4' } : {})
    await expect(search(query)).rejects.toThrow(error)
    await expect.poll(() => survivorsOf(logged('pids')), PATIENTLY).toEqual([])
    expect(await search('login')).toContain('def login')
  })

  test("that has no index here is not asked about a parent folder's", async () => {
    const { install, serve, logged, project, home } = machine()
    install()
    rmSync(join(project, '.cocoindex_code'), { recursive: true })
    writeFiles(home, { '.cocoindex_code/settings.yml': '' })
    await expect((await serve()).search('login')).rejects.toThrow(/no index of my 商店.*ccc init && ccc index$/)
    expect(logged('args')).toEqual([])
  })

  test('that was never set up says how', async () => {
    const { install, serve, home } = machine()
    install()
    rmSync(join(home, '.cocoindex_code'), { recursive: true })
    await expect((await serve()).search('login')).rejects.toThrow(/Global settings not found.*ccc init && ccc index$/)
  })

  test.each([
    ['its input closes', server => server.close()],
    ['it gets a signal', server => process.kill(server.pid, 'SIGTERM')],
    ['it is killed', server => process.kill(server.pid, 'SIGKILL')],
  ])('ends with the server when %s', async (_, end) => {
    const { install, serve, logged } = machine()
    install()
    const server = await serve()
    await server.search('login')
    expect(survivorsOf(logged('pids'))).toHaveLength(2)
    await end(server)
    await expect.poll(() => survivorsOf(logged('pids')), PATIENTLY).toEqual([])
  })

  test('has a state and a command for the dashboard, which are kept until Retry', async () => {
    const { install, asDashboard, project } = machine()
    install()
    install('qmd', 'echo "Error: needs Node 22" >&2; exit 3')
    const health = await asDashboard(backendHealth)
    expect(health).toMatchObject([
      { name: 'qmd', state: 'broken', detail: 'qmd stopped (exit code 3): Error: needs Node 22' },
      { name: 'gitnexus', state: 'missing', command: 'npm install -g gitnexus' },
      { name: 'ccc', state: 'ready', tool: 'search_semantic' },
    ])
    rmSync(join(project, '.cocoindex_code'), { recursive: true })
    expect(await asDashboard(backendHealth)).toEqual(health)
    expect((await asDashboard(retryBackends))[2]).toMatchObject({
      state: 'unindexed',
      command: 'ccc init && ccc index',
    })
  })
})

test('with no Retry, a server still looks again within 30 seconds', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const look = vi.fn()
  keepLooking(look)
  vi.advanceTimersByTime(29_000)
  expect(look).toHaveBeenCalledOnce()
})
