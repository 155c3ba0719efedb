import { expect, test } from 'vitest'
import { desk } from '../support/desk.ts'
import { DETAIL, holdParentChat } from '../support/parent-chat.ts'

test('a fork goes from Claude Code to Codex, and its merge comes back', async () => {
  const { install, openClaude, terminal, codexIn, model, tree } = await desk()
  await install('claude')
  await install('codex')
  const parent = await openClaude()
  await holdParentChat(parent)

  const calls = model.requests.length
  const pane = terminal.open(['offshoot', 'fork', '--goal', 'try refunds', '--to', 'codex'])
  await pane.shows(/Paste it into a new Codex chat.*Press Enter/s)
  pane.press('Enter')
  const child = await codexIn(pane)
  await child.paste()
  expect(model.requests.length).toBe(calls)
  const first = await child.sendDraft()
  expect(first.text).toContain('invoice handlers moved')
  expect(first.text).not.toContain(DETAIL)
  const recall = { namespace: 'mcp__offshoot', tool: 'recall', input: { query: 'quokka' } }
  expect((await child.ask('Which flag?', recall, 'Found it.')).news).toContain(DETAIL)
  await child.ask('Add the refund route', '```\n42-wombats\n```\n\nRefunds now go through the ledger.')
  await child.enter('$offshoot:merge try-refunds')
  await child.shows('It waits for the next prompt')

  const back = await parent.ask('What came of it?')
  expect(back.news).toMatch(/OFFSHOOT MERGE.*through the ledger/s)
  expect(back.text).not.toContain('42-wombats')
  expect(await tree()).toMatchObject([{ hosts: ['claude'] }, { hosts: ['codex'], state: 'merged' }])
})

test('a fork goes from Codex to Claude Code, whose /merge finds the parent in Codex', async () => {
  const { install, openCodex, terminal, chatIn } = await desk()
  await install('claude')
  await install('codex')
  const parent = await openCodex()
  await holdParentChat(parent)

  const child = chatIn(terminal.open(['offshoot', 'fork', '--goal', 'try refunds', '--to', 'claude']))
  await child.shows('[offshoot:fork:')
  expect((await child.sendDraft()).text).toContain('invoice handlers moved')
  await child.ask('Add the refund route', 'Refunds now go through the ledger.')
  await child.enter('/merge')
  await child.shows('codex resume')
  expect((await parent.ask('What came of it?')).news).toMatch(/OFFSHOOT MERGE.*through the ledger/s)
})
