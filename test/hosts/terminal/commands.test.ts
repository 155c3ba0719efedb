import { appendFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { displayWidth } from '../../../shared/base/text.ts'
import { shell } from './shell.ts'

test('of several live sessions, one is asked for until the answer is a choice', async () => {
  const { run, chat, home } = shell()
  chat().turn('Otter work', 'The otters are fed.').save(home)
  const pane = run('offshoot digest')
  await pane.answer(/\[1-2\]/, '3')
  await pane.answer(/3 *\n.*\[1-2\]/, '2')
  await pane.shows(/TLS works.*exit 0/s)
})

test('sessions fits the screen, with ids that the other commands take', async () => {
  const { run, chat, home, output } = shell({ columns: 70 })
  for (let at = 0; at < 25; at++) chat().turn('把账单迁移到新的路由器'.repeat(5), 'Moved.').save(home)
  const pane = run('offshoot sessions')
  await pane.shows(/There are older ones.*exit 0/s)
  const rows = pane.screen().match(/^.* claude .*$/gm)
  expect(rows).toHaveLength(20)
  expect(Math.max(...rows.map(displayWidth))).toBeLessThanOrEqual(70)
  expect(output('digest', rows[0].split(' ')[0])).toContain('Moved.')
})

test('fork says that a large log is being read, and ends with the way to open the draft', async () => {
  const { run, parent, output } = shell()
  appendFileSync(parent, `${JSON.stringify({ type: 'progress', data: 'x'.repeat(1_000_000) })}\n`.repeat(60))
  const pane = run(`offshoot fork ${parent}`)
  await pane.shows(/Reading a log of 60 MB.*exit 0/s)
  const [, id] = /run: offshoot open (\w+)/.exec(pane.screen())
  expect(output('open', id, '--to', 'stdout')).toContain('8443')
})

test('a key is typed unseen', async () => {
  const { run, output } = shell()
  const pane = run('offshoot model set anthropic >/dev/null; offshoot model key')
  await pane.answer(/API key for .*:/, 'made-up-wombat-key-0000')
  await pane.shows('exit 0')
  expect(pane.screen()).not.toContain('wombat')
  expect(output('model')).toMatch(/key.*(stored|model\.json)/i)
})

test.each([
  ['y', 'Erased'],
  ['you sure?', 'Nothing was changed'],
])('forget asks first, and to %j it says %j', async (answer, said) => {
  const pane = shell().run('offshoot forget 8443')
  await pane.answer(/\[y\/N\]/, answer)
  await pane.shows(said)
})

test('mcp, started by hand, says what it waits for', async () => {
  await shell().run('offshoot mcp').shows('waits for an MCP host')
})
