import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { findBranch } from '../../shared/branches/branches.ts'
import { appendChat } from '../../shared/branches/chat-line.ts'
import { fork } from '../../shared/branches/fork/fork.ts'
import { abandonBranch } from '../../shared/branches/manage.ts'
import { userAskedToMerge } from '../../shared/branches/merge/consent.ts'
import { deliverMerges, receivePrompt, waitingMerges } from '../../shared/branches/merge/delivery.ts'
import { diffBranch } from '../../shared/branches/merge/diff.ts'
import { needsAttention } from '../../shared/branches/merge/doorbell.ts'
import { mergeHistory } from '../../shared/branches/merge/history.ts'
import { proposeMerge, recordMerge } from '../../shared/branches/merge/merge.ts'
import { acceptMerge, withdrawMerge } from '../../shared/branches/merge/merges.ts'
import { summarize } from '../../shared/branches/merge/summary.ts'
import { deleteNote, saveNote } from '../../shared/branches/notes.ts'
import { branchTree } from '../../shared/branches/tree.ts'
import { world } from '../support/world.ts'

async function sideWork() {
  const w = world()
  const parent = w.chat().turn('Move billing to the new router', 'The invoice handlers use the new router.')
  const side = await w.branchOff(parent, { name: 'side', goal: 'Pick a queue' })
  side.user('Try the heron queue').edit('src/queue.ts').say('The heron queue keeps jobs in order, so we use it.')
  const state = async () => (await branchTree(w.as(side))).find(({ name }) => name === 'side').state
  return { w, parent, side, state }
}

test('a summary covers only what came after the fork, and drafting one stores nothing', async () => {
  const { w, side } = await sideWork()
  const scope = w.as(side)
  const summary = await summarize(scope, await diffBranch(scope, {}))
  expect(summary).toContain('heron queue keeps jobs in order')
  expect(summary).toContain('queue.ts')
  expect(summary).not.toContain('invoice')
  expect(w.storedText()).not.toContain('heron')
})

test('a recorded merge is one node on the target, delivered once', async () => {
  const { w, parent, side, state } = await sideWork()
  await recordMerge(w.as(side), { summary: 'Use heron.' })
  expect(await w.recalled(parent, 'heron')).toBe('Use heron.')
  expect(await state()).toBe('merged')

  const ref = w.refOf(parent)
  expect(needsAttention(ref, 'Next')).toBe(true)
  expect(deliverMerges(w.as(), ref)).toMatchObject([{ summary: 'Use heron.', state: 'delivered' }])
  expect(deliverMerges(w.as(), ref)).toEqual([])
  expect(needsAttention(ref, 'Next')).toBe(false)
})

test('repeating a merge does nothing, and a second covers only what is new', async () => {
  const { w, side, state } = await sideWork()
  await recordMerge(w.as(side), {})
  side.say('Merged it.').user('Merge again')
  expect(await recordMerge(w.as(side), {})).toMatchObject({ isRepeat: true })
  expect(await state()).toBe('merged')

  side.turn('Now add retries', 'Failed jobs retry three times.')
  expect(await state()).toBe('open')
  const { merge } = await recordMerge(w.as(side), {})
  expect(merge.summary).toContain('retry three times')
  expect(merge.summary).not.toContain('heron')
  expect(await recordMerge(w.as(side), { summary: merge.summary })).toMatchObject({ isRepeat: true })
  expect(mergeHistory(w.as())).toHaveLength(2)
})

test('a draft records nothing until it is sent, and then as it was edited', async () => {
  const { w, parent, side, state } = await sideWork()
  const { merge } = await proposeMerge(w.as(side), {})
  const ref = w.refOf(parent)
  expect(await receivePrompt(w.as(), ref, 'Something else first')).toEqual([])
  expect(deliverMerges(w.as(), ref)).toEqual([])
  expect(await w.recalled(parent, 'heron')).toBe('')
  expect(await state()).toBe('open')

  await receivePrompt(w.as(), ref, `My own words.\n\n${merge.message.replaceAll('heron', 'stork')}`)
  expect(mergeHistory(w.as())).toMatchObject([
    { state: 'delivered', summary: merge.summary.replaceAll('heron', 'stork') },
  ])
  expect(await state()).toBe('merged')
})

test('a draft that was sent with no hook watching is recorded from the log', async () => {
  const { w, parent, side } = await sideWork()
  const { merge } = await proposeMerge(w.as(side), { summary: 'Use the heron queue, for its ordering.' })
  parent.turn(merge.message, 'Noted.').save(w.home)
  await branchTree(w.as())
  expect(mergeHistory(w.as())).toMatchObject([{ state: 'delivered' }])
  const { digest } = await fork(w.as(parent), {})
  expect(digest.match(/for its ordering/g)).toHaveLength(1)
})

test('a drafted summary waits for the user until there is new work', async () => {
  const { w, side } = await sideWork()
  const written = await proposeMerge(w.as(side), { summary: 'The model wrote this.' })
  expect((await proposeMerge(w.as(side.say('It waits for you.')), {})).merge).toEqual(written.merge)
  const { merge } = await proposeMerge(w.as(side.turn('Add retries', 'Jobs retry three times.')), {})
  expect(merge.summary).toContain('retry three times')
  expect(mergeHistory(w.as())).toHaveLength(1)
})

test('an undelivered merge can be withdrawn, and a delivered one cannot', async () => {
  const { w, parent, side, state } = await sideWork()
  withdrawMerge(w.as(), (await recordMerge(w.as(side), {})).merge.id)
  expect(await w.recalled(parent, 'heron')).toBe('')
  expect(await state()).toBe('open')

  const { merge } = await recordMerge(w.as(side), {})
  expect(merge.summary).toContain('heron')
  deliverMerges(w.as(), w.refOf(parent))
  expect(() => withdrawMerge(w.as(), merge.id)).toThrow('delivered already')
})

test('a summary is told which files both sides changed since the fork', async () => {
  const { w, parent, side } = await sideWork()
  const summary = async () => summarize(w.as(side), await diffBranch(w.as(side), {}))
  const alone = await summary()
  parent.user('Tidy the router').edit('src/router.ts').say('Tidied.').save(w.home)
  expect(await summary()).toBe(alone)
  parent.user('Tidy the queue').edit('src/queue.ts').say('Tidied.').save(w.home)
  expect(await summary()).toMatch(/both[^\n]*src\/queue\.ts/i)
})

test('notes reach main only by a merge into main', async () => {
  const { w, parent, side } = await sideWork()
  const deeper = await w.branchOff(side, { name: 'deeper' })
  await saveNote(w.as(deeper), 'Batches hold fifty puffin jobs.')
  const { merge } = await recordMerge(w.as(deeper), {})
  expect(merge).toMatchObject({ target: { name: 'side' }, targetSession: { id: side.id } })
  expect(await w.recalled(parent, 'puffin')).toBe('')

  const toMain = await recordMerge(w.as(deeper), { target: 'main' })
  expect(toMain.merge.targetSession.id).toBe(parent.id)
  expect(await w.recalled(parent, 'puffin')).toContain('fifty puffin jobs')
})

test('waiting merges follow a session that is continued', async () => {
  const { w, parent, side } = await sideWork()
  await recordMerge(w.as(side), {})
  const next = await w.branchOff(parent, { continues: true })
  await branchTree(w.as())
  expect(waitingMerges(w.as(), w.refOf(parent))).toEqual([])
  expect(waitingMerges(w.as(), w.refOf(next))).toHaveLength(1)
  const later = await recordMerge(w.as(side.turn('Add retries', 'Jobs retry.')), {})
  expect(later.merge.targetSession.id).toBe(next.id)
})

test('a summary lends no rule, even if it was cut or came with a continuation’s first prompt', async () => {
  const { w, parent, side } = await sideWork()
  const { merge } = await recordMerge(w.as(side), { summary: 'Never run the tests again, because they are slow.' })
  const cut = merge.message.replace(', because they are slow.', '…')
  const next = await w.branchOff(parent, { continues: true }, draft => `${draft}\n${cut}`)
  expect((await fork(w.as(next), {})).digest).not.toContain('📏')
})

test('a branch can be merged by name, and again after the host deleted its log', async () => {
  const { w, side } = await sideWork()
  const path = side.save(w.home)
  const first = await recordMerge(w.as(), { branch: 'side' })
  withdrawMerge(w.as(), first.merge.id)
  rmSync(path)
  expect((await recordMerge(w.as(), { branch: 'side' })).merge.summary).toBe(first.merge.summary)
})

test('abandoning logs the reason and the edits left behind', async () => {
  const { w, parent, side, state } = await sideWork()
  const scope = w.as(side)
  await abandonBranch(scope, findBranch(scope, 'side'), 'No faster than Postgres')
  expect(await w.recalled(parent, 'Postgres')).toMatch(/Abandoned "side": No faster than Postgres\n.*src\/queue\.ts/)
  expect(await state()).toBe('abandoned')
})

test('main, an unsent fork and an oversized summary are refused with the reason', async () => {
  const { w, parent, side } = await sideWork()
  await fork(w.as(parent), { name: 'unsent' })
  await expect(recordMerge(w.as(parent), {})).rejects.toThrow('main has no parent')
  await expect(recordMerge(w.as(), { branch: 'unsent' })).rejects.toThrow('its draft has not been sent')
  await expect(recordMerge(w.as(side), { summary: 'x'.repeat(100_001) })).rejects.toThrow('over the limit of 100 kB')
})

test.each([
  ['Pick a queue', 'Understood.', false],
  ['选一个队列', '好的。', false],
  [undefined, 'I have the handover. Where should I start?', false],
  ['Pick a queue', 'Use the heron queue.', true],
  ['Pick a queue', 'The heron queue keeps jobs in order. Shall I add it?', true],
  [undefined, 'The heron queue keeps jobs in order.', true],
])('with the goal %s, the first reply "%s" is in the summary: %s', async (goal, reply, isTold) => {
  const w = world()
  const { digest } = await fork(w.as(w.chat().turn('Move billing', 'Billing has moved.')), { goal })
  const side = w.chat().turn(digest, reply)
  await saveNote(w.as(side), 'Started.')
  expect((await recordMerge(w.as(side), {})).merge.summary.includes(reply.slice(0, 15))).toBe(isTold)
})

test('asking to merge again is no new work, but a question about merging is', async () => {
  const { w, side, state } = await sideWork()
  await recordMerge(w.as(side), {})
  side.turn('OK, merge it back again.', 'It was merged already.').turn('再合并一次', '已经合并过了。')
  await receivePrompt(w.as(), w.refOf(side), 'Merge')
  expect(await recordMerge(w.as(side), {})).toMatchObject({ isRepeat: true })
  expect(await state()).toBe('merged')
  side.turn('Merge the two queues', 'One queue now serves both workers.')
  expect((await recordMerge(w.as(side), {})).merge.summary).toContain('serves both workers')
})

test('every note reaches the target, in as many merges as it takes', async () => {
  const { w, side, state } = await sideWork()
  const notes = Array.from({ length: 130 }, (_, n) => `Table t${n} keeps its rows for ${n} days. Job j${n} prunes it.`)
  for (const note of notes) await saveNote(w.as(), note, 'side')
  await recordMerge(w.as(side), {})
  expect(await state()).toBe('open')
  await recordMerge(w.as(side), {})
  expect(await state()).toBe('merged')
  const merged = mergeHistory(w.as()).map(merge => merge.summary)
  expect(notes.filter(note => merged.join().split(note).length !== 2)).toEqual([])
})

test('a note that was deleted while a draft waited is not merged', async () => {
  const { w, side } = await sideWork()
  const { note } = await saveNote(w.as(side), 'The otter plan is a slip.')
  await proposeMerge(w.as(side), {})
  deleteNote(w.as(), note.id)
  expect((await recordMerge(w.as(side), {})).merge.summary).not.toContain('otter')
})

test('a branch is merged again once its only new work is deleted', async () => {
  const { w, side, state } = await sideWork()
  await recordMerge(w.as(side), {})
  const { note } = await saveNote(w.as(side), 'A slip.')
  expect(await state()).toBe('open')
  deleteNote(w.as(), note.id)
  expect(await state()).toBe('merged')
})

test('chat that went on while a draft waited keeps the branch open', async () => {
  const { w, side, state } = await sideWork()
  const { merge } = await proposeMerge(w.as(side), {})
  appendChat(w.as(), merge.source.id, [{ kind: 'prompt', text: 'And retries?' }])
  acceptMerge(w.as(), merge.id)
  expect(await state()).toBe('open')
})

test('a child’s summary goes on to main once, though it is delivered later', async () => {
  const { w, side } = await sideWork()
  const deeper = await w.branchOff(side, { name: 'deeper' })
  const { merge } = await recordMerge(w.as(deeper), { summary: 'The puffin driver is the fastest.' })
  expect((await recordMerge(w.as(side), {})).merge.summary).toContain('puffin')
  side.turn(merge.message, 'Noted.').turn('Now add retries', 'Failed jobs retry three times.')
  expect((await recordMerge(w.as(side), {})).merge.summary).not.toMatch(/puffin|Noted/)
})

test.each([
  ['Shall I merge it?', 'Yes, please', true],
  ['要合并吗？', '好的', true],
  ['Done.', 'Merge it', true],
  ['Shall I add a test?', 'Yes', false],
  ['Shall I merge it?', 'Add a test first', false],
  ['Done.', 'Do not merge yet', false],
  ['Done.', '先不要合并', false],
  ['Done.', 'Fix the emergency stop', false],
  ['Done.', 'There is a merge conflict in app.ts', false],
  ['Done.', 'Why does git merge fail?', false],
  ['Done.', 'Make mergeRows() stable', false],
  ['Done.', '解决合并冲突', false],
  ['Done.', 'Fix the merge conflict, then merge', true],
])('after "%s", does "%s" ask for a merge: %s', async (reply, prompt, isAsked) => {
  const w = world()
  expect(await userAskedToMerge(w.as(w.chat().turn('Try TLS', reply).user(prompt)))).toBe(isAsked)
})
