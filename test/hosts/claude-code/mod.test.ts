// The installed plugin in a Claude Code that runs mods.
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFiles } from '../../support/sandbox.ts'
import { desk } from '../support/desk.ts'
import { DETAIL, holdParentChat, rewindOneTurn } from '../support/parent-chat.ts'

const DIGEST_END = '[offshoot:fork:'
const SUMMARY_END = '[offshoot:merge:'
const PARENT_ID = '11111111-1111-4111-8111-111111111111'
const call = (name, input) => ({ tool: `mcp__plugin_offshoot_offshoot__${name}`, input })

async function withParent(args = []) {
  const here = await desk()
  await here.install('claude')
  const chat = await here.openClaude(['--session-id', PARENT_ID, ...args])
  await holdParentChat(chat)
  return { ...here, chat }
}

async function withChild() {
  const here = await withParent()
  await here.chat.enter('/offshoot try refunds')
  await here.chat.shows(DIGEST_END)
  await here.chat.sendDraft()
  await here.chat.ask('Add the refund route', 'Refunds now go through the ledger.')
  return here
}

test('fork, recall and merge in one terminal, with no model call for the fork or the merge', async () => {
  const { chat, model, tree } = await withParent()
  const callsBeforeFork = model.requests.length
  await chat.enter('/offshoot try refunds')
  await chat.shows(DIGEST_END)
  await chat.shows(/─ try-refunds ─/)
  expect(model.requests.length).toBe(callsBeforeFork)

  const first = await chat.sendDraft()
  expect(first.text).toMatch(/🌿 OFFSHOOT — try-refunds.*invoice handlers moved/s)
  expect(first.text).not.toContain(DETAIL)
  expect(first.body.messages.filter(({ role }) => role === 'assistant')).toEqual([])
  expect((await chat.ask('Which flag was it?', call('recall', { query: 'quokka' }), 'Found it.')).news).toContain(
    DETAIL,
  )
  const aside = { tool: 'Bash', input: { command: 'echo $((6 * 7))-wombats' } }
  expect((await chat.ask('Add the refund route', aside, 'Refunds now go through the ledger.')).news).toContain(
    '42-wombats',
  )

  const calls = model.requests.length
  await chat.enter('/note Refunds take 5 days')
  await chat.shows('Saved note')
  await chat.enter('/merge')
  await chat.shows(SUMMARY_END)
  await chat.type(' Ship it on Friday.')
  expect(model.requests.length).toBe(calls)
  const back = await chat.sendDraft()
  expect(back.text).toContain(DETAIL)
  expect(back.news).toMatch(/OFFSHOOT MERGE.*through the ledger.*Note: Refunds take 5 days.*Ship it on Friday/s)
  expect(back.text.match(/OFFSHOOT MERGE/g)).toHaveLength(1)
  expect(back.text).not.toMatch(/42-wombats|\/offshoot try|🌿 OFFSHOOT — /)
  expect(await tree()).toMatchObject([{ name: 'main' }, { name: 'try-refunds', state: 'merged' }])
})

test('the button forks a full chat, and keeps the model, plan mode and what was typed', async () => {
  const { chat, model } = await withParent(['--model', 'sonnet'])
  const parentModel = model.requests.at(-1).body.model
  const error = { type: 'invalid_request_error', message: 'prompt is too long: 1200000 tokens > 1000000 maximum' }
  model.failWith({ status: 400, error })
  await chat.enter('One more thing')
  await chat.shows(/too long|limit reached/i)
  model.failWith(undefined)
  chat.press('BTab')
  await chat.shows('accept edits on')
  chat.press('BTab')
  await chat.shows('plan mode on')
  await chat.type('half a thought')

  const calls = model.requests.length
  await chat.click('[ Fork ]')
  await chat.shows(DIGEST_END)
  await chat.hides(/\[ Fork \]/)
  expect(model.requests.length).toBe(calls)
  expect(chat.screen()).toContain('plan mode on')
  const first = await chat.sendDraft()
  expect(first.news).toMatch(/\[offshoot:fork:\w+\]\s+half a thought/)
  expect(first.news.match(/half a thought/g)).toHaveLength(1)
  expect(first.body.model).toBe(parentModel)
})

test('a turn that was just rewound is not in the digest', async () => {
  const { chat } = await withParent()
  await rewindOneTurn(chat)
  await chat.click('[ Fork ]')
  await chat.shows(DIGEST_END)
  const { text } = await chat.sendDraft()
  expect(text).toContain('invoice handlers moved')
  expect(text).not.toContain('Redis')
})

test('--continue stays on the branch, and /branches moves between sessions unseen by the model', async () => {
  const { chat, tree } = await withChild()
  await chat.enter('/offshoot --continue')
  await chat.shows(/Drafted a continuation.*\[offshoot:fork:/s)
  expect((await chat.sendDraft('Carrying on.')).text).toContain('through the ledger')
  expect(await tree()).toMatchObject([{ name: 'main' }, { name: 'try-refunds', unsentDrafts: 0 }])

  await chat.enter('/branches main')
  await chat.shows(/quokka.*Going to branch "main"/s)
  await chat.enter('/branches')
  await chat.shows(/└─ try-refunds/)
  expect((await chat.ask('Still there?')).text).not.toMatch(/try-refunds|Branches of/)
  await chat.enter('/branches try-refunds')
  await chat.shows('Carrying on.')
})

test('a discarded summary loses nothing, and /merge in the parent drafts it again', async () => {
  const { chat, tree } = await withChild()
  await chat.enter('/merge')
  await chat.shows(SUMMARY_END)
  chat.press('C-c')
  await chat.hides(/\[offshoot:merge:/)
  expect((await chat.ask('Never mind that')).text).not.toContain('ledger')
  expect((await tree())[1].state).toBe('open')
  await chat.enter('/merge')
  await chat.shows(SUMMARY_END)
  expect((await chat.sendDraft()).news).toContain('through the ledger')
})

test('a parent that is open elsewhere gets the merge once, with its next prompt, and shows it', async () => {
  const { chat, openClaude } = await withChild()
  const parent = await openClaude(['--resume', PARENT_ID])
  await chat.enter('/merge')
  await chat.shows('It waits for the next prompt')
  expect((await parent.ask('What came of it?')).news).toMatch(/OFFSHOOT MERGE.*through the ledger/s)
  await parent.shows(/Offshoot added.*through the ledger/s)
  expect((await parent.ask('And now?')).text.match(/OFFSHOOT MERGE/g)).toHaveLength(1)
})

test('a merge that the model starts is only drafted until the user sends it', async () => {
  const { chat, tree } = await withChild()
  const unasked = call('merge_branch_summary', { summary: 'Refunds are finished.' })
  expect((await chat.ask('Tidy up', unasked, 'Tidied.')).news).toContain('Drafted a merge')
  expect((await tree())[1].state).toBe('open')
  await chat.enter('/branches main')
  await chat.shows(SUMMARY_END)
  expect((await chat.sendDraft()).news).toContain('Refunds are finished.')
  expect((await tree())[1].state).toBe('merged')
})

test('when the parent session is gone, a fresh one is offered', async () => {
  const { chat, home, tree } = await withChild()
  const logs = join(home, '.claude/projects')
  rmSync(join(logs, readdirSync(logs)[0], `${PARENT_ID}.jsonl`))
  await chat.enter('/merge')
  await chat.shows('The parent session is gone')
  await chat.choose(1)
  await chat.shows(SUMMARY_END)
  expect((await chat.sendDraft()).news).toMatch(/invoice handlers moved.*OFFSHOOT MERGE.*through the ledger/s)
  expect((await tree())[1].state).toBe('merged')
  expect((await chat.ask('Which flag?', call('recall', { query: 'quokka' }), 'Found it.')).news).toContain(DETAIL)
})

test("the model's fork opens with one click", async () => {
  const { chat } = await withParent()
  const { news } = await chat.ask('Fork this', call('fork_session', { name: 'refunds' }), 'Forked.')
  expect(news).toContain('/offshoot:branches refunds')
  await chat.click('[ Open the fork ]')
  await chat.shows(/─ refunds ─/)
  await chat.shows(DIGEST_END)
  expect((await chat.sendDraft()).text).not.toContain(DETAIL)
})

test('a command typed during a turn waits for its reply', async () => {
  const { chat, model } = await withParent()
  let finish
  model.when('Add coupons', { text: 'Otter coupons work now.', after: new Promise(resolve => (finish = resolve)) })
  await chat.enter('Add coupons')
  await chat.shows('esc to interrupt')
  await chat.enter('/offshoot side work')
  await chat.shows(/queued/)
  finish()
  await chat.shows(DIGEST_END)
  expect((await chat.sendDraft()).text).toContain('Otter coupons work now.')
})

test('running work is not left without asking', async () => {
  const { chat, model } = await withParent()
  model.when('Audit the ledger', { text: 'Audited.', after: new Promise(() => {}) })
  const input = { description: 'audit', prompt: 'Audit the ledger', run_in_background: true }
  await chat.ask('Start an audit', { tool: 'Agent', input }, 'It runs in the background.')
  await chat.enter('/offshoot side work')
  await chat.shows('Work is still running')
  await chat.choose(2)
  await chat.shows('Stayed here')
  expect(chat.screen()).toContain(DETAIL)
})

test("the user's own /merge stays theirs", async () => {
  const { install, openClaude, home, model } = await desk()
  writeFiles(home, { '.claude/commands/merge.md': 'Rebase onto the trunk.' })
  await install('claude')
  const chat = await openClaude()
  model.when('Rebase onto the trunk', 'Rebased.')
  await chat.enter('/merge now')
  await chat.shows('Rebased.')
  await chat.enter('/offshoot:branches main')
  await chat.shows('This is the session of "main"')
})
