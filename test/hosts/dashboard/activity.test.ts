import { expect, it } from 'vitest'
import { eventually, openPage, startServer, withChromium } from './support/browser.ts'

withChromium()

it('shows live servers, totals and tools, and drops a server that died', async () => {
  const { page, box, see, section } = await openPage('Activity')
  await see('No server is running')
  await see('No calls yet')

  const claude = await startServer(box, { name: 'claude-code' })
  const contained = await startServer(box, { name: 'codex', env: { OFFSHOOT_CONTAINER: '1' } })
  for (let call = 0; call < 9; call++) await claude.call('list_branches')
  const fail = () => contained.attempt('recall', { query: 'x', branch: 'none' })
  await fail()
  const cellsOf = (title, text) =>
    section(title).getByRole('row').filter({ hasText: text }).getByRole('cell').allTextContents()
  await eventually(() => cellsOf('Live servers', 'claude-code')).toEqual([
    'claude-code',
    'shop',
    expect.stringContaining('@'),
    String(claude.pid),
    '9',
    expect.stringMatching(/now|ago/),
  ])
  await see('Container', section('Live servers'))
  const time = expect.stringMatching(/^[\d.]+ m?s$/)
  await eventually(() => cellsOf('Tools', 'recall')).toEqual(['recall', '1', '', '1', time, time, time, ''])

  await see(/^10%$/)
  expect(await page.getByText('Above 10%').count()).toBe(0)
  await fail()
  await see('Above 10%')

  process.kill(claude.pid, 'SIGKILL')
  await eventually(() => cellsOf('Live servers', 'claude-code')).toEqual([])
})

it('filters, pauses and follows the live log', async () => {
  const { page, box, see, press, section } = await openPage('Activity')
  const server = await startServer(box, { name: 'claude-code', env: { OFFSHOOT_LOG: 'full' } })
  const log = section('Live log')
  const list = log.getByRole('list')
  const lines = () => log.getByRole('listitem').count()
  const isAtEnd = () =>
    list.evaluate(({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight < 2)
  for (let call = 0; call < 30; call++) await server.call('get_current_branch')
  await server.call('save_note', { content: '<b>Wombats</b> first.' })
  await server.attempt('recall', { query: 'x', branch: 'none' })
  box.offshoot(['tree'])
  await eventually(lines).toBe(33)
  await eventually(isAtEnd).toBe(true)

  for (const [label, value, expected] of [
    ['Tool', 'get_current_branch', 30],
    ['Host', 'cli', 1],
    ['Outcome', 'error', 1],
  ]) {
    await log.getByLabel(label, { exact: true }).selectOption(value)
    await eventually(lines).toBe(expected)
    await log.getByLabel(label, { exact: true }).selectOption('')
    await eventually(lines).toBe(33)
  }
  await log.getByRole('searchbox').fill('wombats')
  await eventually(lines).toBe(1)
  await list.getByText('save_note').click()
  await see('{"content":"<b>Wombats</b> first."}', log)
  await log.getByRole('searchbox').fill('zebra')
  await see('No call matches')
  await log.getByRole('searchbox').fill('')
  await eventually(lines).toBe(33)

  await press('Pause')
  await server.call('get_current_branch')
  await see(/^34$/, page.locator('.totals'))
  expect(await lines()).toBe(33)
  await press('Resume')
  await eventually(lines).toBe(34)
  expect(await isAtEnd()).toBe(false)
  await press('Follow')
  await eventually(isAtEnd).toBe(true)
})
