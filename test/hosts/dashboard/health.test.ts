import { chmodSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { listIndexes } from '../../../shared/code/index-status.ts'
import { descendantsOf } from '../../backends/processes.ts'
import { sandbox, scratchFolder, writeFiles } from '../../support/sandbox.ts'
import { userOf } from '../backends/user.ts'
import { eventually, openPage, startServer, withChromium } from './support/browser.ts'

withChromium()

it("shows a real build's progress on both pages, and then its end", async () => {
  const { page, box, see, goTo, section } = await openPage('Activity')
  const source = Array.from({ length: 40 }, (_, step) => `def step_${step}(cents):\n    return cents + ${step}\n`).join(
    '',
  )
  const files = Array.from({ length: 3000 }, (_, number) => [`steps/file_${number}.py`, `# ${number}\n${source}`])
  writeFiles(box.project, Object.fromEntries(files))
  Object.assign(process.env, box.env)
  const server = await startServer(box)
  const asking = server.attempt('find_code', { query: 'step' })

  // The build is held where it is, so that a slow page cannot miss it.
  await vi.waitUntil(() => listIndexes()[0]?.building, { interval: 5, timeout: 60_000 })
  const workers = descendantsOf(server.pid)
  for (const pid of workers) process.kill(pid, 'SIGSTOP')
  const resume = () => {
    for (const pid of workers.splice(0)) process.kill(pid, 'SIGCONT')
  }
  onTestFinished(resume)
  await see('Indexing shop')
  await see(/^[\d,]+ of 3,000 files$/)
  await goTo('Health')
  await see(/^[\d,]+ of 3,000 files$/, section('Code index'))

  resume()
  await asking
  await see(/now|ago/, section('Code index'))
  await see(/^3,000$/, section('Code index'))
  await goTo('Activity')
  await see('Live servers')
  expect(await page.getByText('Indexing shop').count()).toBe(0)
})

it.each(['qmd', 'gitnexus'])('takes a real %s from no index to ready, by the command that it shows', async name => {
  const user = userOf(name)
  const project = user.repository('my shop', { 'queue.md': '# Queue\n', 'cart.js': 'export function total() {}\n' })
  const env = { PATH: join(process.env.HOST_TESTS_PREFIX, 'bin') + delimiter + user.env.PATH }
  const { see, press, clipboard, section } = await openPage('Health', { project, env: user.env }, { env })
  const backend = section('Search backends')
    .getByRole('listitem')
    .filter({ hasText: new RegExp(`^${name}`) })
  await see(/^No index$/, backend)
  await press('Copy', backend)
  await eventually(clipboard).toContain(name)

  user.shell(project, await clipboard())
  await press('Retry')
  await see(/^Ready$/, backend)
  await see(`node_modules/.bin/${name}`, backend)
})

it("shows a missing backend's command, probes again at Retry, and notices a broken install", async () => {
  const box = sandbox({ repository: true })
  const bin = scratchFolder()
  const { page, see, press, clipboard, section } = await openPage('Health', box, {
    env: { PATH: bin + delimiter + box.env.PATH },
  })
  const qmd = section('Search backends').getByRole('listitem').first()
  await see('Not installed', qmd)
  await press('Copy', qmd)
  await eventually(clipboard).toMatch(/^npm install .*qmd/)

  const probedAt = () => qmd.locator('time').getAttribute('datetime')
  const first = await probedAt()
  await press('Retry')
  await eventually(probedAt).not.toBe(first)

  writeFileSync(join(bin, 'qmd'), '#!/bin/sh\necho "a damaged install" >&2\nexit 3\n')
  chmodSync(join(bin, 'qmd'), 0o755)
  await eventually(() => qmd.textContent()).toMatch(/Failing|No index/)
  expect(await page.getByRole('alert').count()).toBe(0)
})

it('shows the paths, the sizes by project and how fresh the index is', async () => {
  const { box, see, press, clipboard, section } = await openPage('Health')
  await see('No code index yet')
  await press('Copy', section('Storage').getByRole('listitem').filter({ hasText: 'Database' }))
  await eventually(clipboard).toBe(join(box.env.OFFSHOOT_HOME, 'offshoot.db'))

  writeFiles(box.project, { 'cart.ts': 'export function total() {}\n' })
  const server = await startServer(box)
  await server.call('find_code', { query: 'total' })
  await server.call('save_note', { content: '队列 first' })
  const cells = title => section(title).getByRole('cell').allTextContents()
  const [folder, size] = [`shop ${box.project}`, expect.stringMatching(/kB$/)]
  await eventually(() => cells('Code index')).toEqual([folder, '1', size, expect.stringMatching(/now|ago/)])
  await eventually(() => cells('Storage by project')).toEqual([folder, '0', '12 B', size])
})
