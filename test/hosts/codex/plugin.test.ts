import { expect, test } from 'vitest'
import { git, writeFiles } from '../../support/sandbox.ts'
import { desk } from '../support/desk.ts'
import { DETAIL, holdParentChat } from '../support/parent-chat.ts'

const call = (tool, input) => ({ namespace: 'mcp__offshoot', tool, input })

test('fork, recall and merge, with no model call for the fork or the merge', async () => {
  const { install, openCodex, model, tree } = await desk()
  await install('codex')
  const parent = await openCodex()
  await holdParentChat(parent)
  const calls = model.requests.length
  await parent.enter('$offshoot:fork try refunds')
  await parent.shows('paste buffer')
  expect(model.requests.length).toBe(calls)

  const child = await openCodex()
  await child.paste()
  const first = await child.sendDraft()
  expect(first.text).toMatch(/🌿 OFFSHOOT — try-refunds.*invoice handlers moved/s)
  expect(first.text).not.toContain(DETAIL)
  expect((await child.ask('Which flag?', call('recall', { query: 'quokka' }), 'Found it.')).news).toContain(DETAIL)
  await child.ask('Add the refund route', '```\n42-wombats\n```\n\nRefunds now go through the ledger.')

  const callsBeforeMerge = model.requests.length
  await child.enter('$offshoot:note Refunds take 5 days')
  await child.shows('Saved note')
  await child.enter('$offshoot:merge try-refunds')
  await child.shows('It waits for the next prompt')
  expect(model.requests.length).toBe(callsBeforeMerge)

  const back = await parent.ask('What came of it?')
  expect(back.news).toMatch(/OFFSHOOT MERGE.*through the ledger.*Note: Refunds take 5 days/s)
  expect(back.text).not.toMatch(/42-wombats|\$offshoot:fork try/)
  await parent.shows('Offshoot added')
  expect((await parent.ask('And now?')).text.match(/OFFSHOOT MERGE/g)).toHaveLength(1)
  expect(await tree()).toMatchObject([{ hosts: ['codex'] }, { name: 'try-refunds', state: 'merged' }])
})

test("the tools use the calling thread, its project and the user's OFFSHOOT_HOME", async () => {
  const { install, openCodex, tree, home, project } = await desk({ offshootHome: 'elsewhere' })
  writeFiles(project, { 'ledger.js': 'export function postRefund() {}\n' })
  git(project, 'add', '.')
  await install('codex')
  const billing = await openCodex({ cwd: home, args: ['--cd', project] })
  const search = await openCodex()
  await billing.ask('Move billing to the new router', 'The invoice handlers moved.')
  await search.ask('Speed up the search', 'A trigram index serves it.')

  const { news } = await billing.ask('Fork this', call('fork_session', { name: 'refunds' }), 'Forked.')
  expect(news).toMatch(/offshoot open refunds.*invoice handlers moved/s)
  expect(news).not.toContain('trigram')
  expect((await tree()).map(({ name }) => name)).toEqual(['main', 'refunds'])
  const found = await billing.ask('Where is it?', call('find_code', { query: 'postRefund' }), 'There.')
  expect(found.news).toContain('ledger.js')
})
