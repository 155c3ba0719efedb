// The installed plugin in a Claude Code from before mods, where command hooks do the work.
import { expect, test } from 'vitest'
import { desk } from '../support/desk.ts'
import { DETAIL, holdParentChat, rewindOneTurn } from '../support/parent-chat.ts'

const recall = { tool: 'mcp__plugin_offshoot_offshoot__recall', input: { query: 'quokka' } }

async function withParent(command) {
  const here = await desk({ claude: 'old-claude' })
  await here.install('claude')
  const parent = await here.openClaude(['--model', 'sonnet'], { columns: 280, command })
  await holdParentChat(parent)
  return { ...here, parent }
}

async function forkIntoPane({ parent, newPane }) {
  const child = await newPane(() => parent.enter('/offshoot:fork try $(refunds); "now"'))
  await child.shows('[offshoot:fork:')
  return child
}

test('fork into a new pane, recall, and merge into the open parent, with no model call for either', async () => {
  const here = await withParent()
  const { parent, model, tree } = here
  parent.press('BTab')
  await parent.shows('accept edits on')
  parent.press('BTab')
  await parent.shows('plan mode on')
  const [calls, parentModel] = [model.requests.length, model.requests.at(-1).body.model]
  const child = await forkIntoPane(here)
  await child.shows('plan mode on')
  expect(model.requests.length).toBe(calls)

  const first = await child.sendDraft()
  expect(first.text).toMatch(/try \$\(refunds\); "now".*invoice handlers moved/s)
  expect(first.text).not.toContain(DETAIL)
  expect(first.body.model).toBe(parentModel)
  expect((await child.ask('Which flag was it?', recall, 'Found it.')).news).toContain(DETAIL)
  await child.ask('Add the refund route', '```\n42-wombats\n```\n\nRefunds now go through the ledger.')

  const callsBeforeMerge = model.requests.length
  await child.enter('/offshoot:merge')
  await child.shows('It waits for the next prompt')
  await parent.enter('/offshoot:branches')
  await parent.shows('1 merge waiting')
  expect(model.requests.length).toBe(callsBeforeMerge)

  const back = await parent.ask('What came of it?')
  expect(back.news).toMatch(/OFFSHOOT MERGE.*through the ledger/s)
  expect(back.text).not.toMatch(/42-wombats|merge waiting|🌿 OFFSHOOT — /)
  await parent.shows('Offshoot added')
  expect((await parent.ask('And now?')).text.match(/OFFSHOOT MERGE/g)).toHaveLength(1)
  expect((await tree())[1].state).toBe('merged')
})

test('a parent that was closed opens again in a pane, with the summary as a draft', async () => {
  const here = await withParent()
  const child = await forkIntoPane(here)
  await child.sendDraft()
  await child.ask('Add the refund route', 'Refunds now go through the ledger.')
  await here.parent.enter('/exit')
  await here.parent.closes()

  const parent = await here.newPane(() => child.enter('/offshoot:merge'))
  await parent.shows('[offshoot:merge:')
  expect((await parent.sendDraft()).text).toMatch(/quokka.*OFFSHOOT MERGE.*through the ledger/s)
})

test('a rewound turn is left out once any command has followed the rewind', async () => {
  const here = await withParent()
  await rewindOneTurn(here.parent)
  await here.parent.enter('/offshoot:branches')
  await here.parent.shows('Branches of')
  const { text } = await (await forkIntoPane(here)).sendDraft()
  expect(text).toContain('invoice handlers moved')
  expect(text).not.toContain('Redis')
})

test('outside tmux, the command that it prints opens the draft', async () => {
  const { parent, terminal, chatIn } = await withParent(['env', '-u', 'TMUX', 'claude'])
  await parent.enter('/offshoot:fork try refunds')
  await parent.shows(/offshoot open/)
  const child = chatIn(terminal.open(['sh', '-c', /offshoot open.*/.exec(parent.screen())[0]]))
  await child.shows('[offshoot:fork:')
  expect((await child.sendDraft()).text).toContain('invoice handlers moved')
})

test('the newest host uses the hook too where it has no terminal', async () => {
  const { install, run, model } = await desk()
  await install('claude')
  await run('claude', '--print', 'Move billing to the new router')
  const calls = model.requests.length
  expect(await run('claude', '--continue', '--print', '/offshoot:fork try refunds')).toContain('offshoot open')
  expect(model.requests.length).toBe(calls)
})

test('with hooks off too, the command asks the model to call the tool', async () => {
  const { install, run, model } = await desk({ settings: { disableAllHooks: true } })
  await install('claude')
  await run('claude', '--print', '/offshoot:fork try refunds')
  expect(model.requests.at(-1).news).toMatch(/fork_session.*try refunds/s)
})
