import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { shell } from './shell.ts'

const CHOICES = /\[N\]o:/

test('yes records the summary, which was shown once', async () => {
  const { run, output } = shell()
  const pane = run('offshoot merge')
  await pane.answer(CHOICES, 'y')
  await pane.shows(/Merged "side".*exit 0/s)
  expect(pane.screen().match(/TLS works/g)).toHaveLength(1)
  expect(output('export', 'main')).toContain('TLS works')
})

test.each([
  ['Enter', /Nothing was merged.*exit 0/s],
  ['C-c', /Nothing was changed.*exit 1/s],
  ['C-d', /Nothing was changed.*exit 1/s],
])('%s changes nothing', async (key, ending) => {
  const { run, output } = shell()
  const pane = run('offshoot merge')
  await pane.shows(CHOICES)
  pane.press(key)
  await pane.shows(ending)
  expect(output('tree')).toMatch(/^main {2}\[claude\]\n└─ side {2}\[open, claude\]/m)
})

test('an edit outlasts a slip, a failed editor and an abandon with no reason', async () => {
  const { run, output } = shell({ editor: 'grep -q Reviewed "$1" && exit 1; echo Reviewed. >> "$1"' })
  const pane = run('offshoot merge')
  await pane.answer(CHOICES, 'e')
  await pane.answer(/Reviewed\.\s+Merge.*o:/, 'what')
  await pane.answer(/what *\n.*o:/, 'e')
  await pane.answer(/stays as it was\.\n.*o:/, 'a')
  await pane.answer(/goes back\)/)
  await pane.answer(/goes back\) *\n.*o:/, 'y')
  await pane.shows('exit 0')
  expect(output('export', 'main')).toMatch(/TLS works.*Reviewed\./s)
})

test('abandoning asks why, and logs it', async () => {
  const { run, output } = shell()
  const pane = run('offshoot merge')
  await pane.answer(CHOICES, 'a')
  await pane.answer(/goes back\)/, 'The proxy ends TLS')
  await pane.shows('exit 0')
  expect(output('export', 'main')).toContain('Abandoned "side": The proxy ends TLS')
})

test('Ctrl-C in the editor leaves no draft waiting, and no file', async () => {
  const { run, output, home } = shell({ editor: 'echo Editing; cat' })
  const pane = run('offshoot merge --edit')
  await pane.shows('Editing')
  pane.press('C-c')
  await pane.shows(/Nothing was merged.*exit 1/s)
  expect(output('tree')).not.toContain('waiting')
  expect(readdirSync(join(home, 'tmp'))).toEqual(['.keep'])
})
