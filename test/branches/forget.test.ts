import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findBranch } from '../../shared/branches/branches.ts'
import { deleteBranch } from '../../shared/branches/delete.ts'
import { forgetPassage, forgetProject, forgetSession } from '../../shared/branches/forget/forget.ts'
import { copyDetector, lettersOf, sieveFor } from '../../shared/branches/forget/passage.ts'
import { fork } from '../../shared/branches/fork/fork.ts'
import { mergeHistory } from '../../shared/branches/merge/history.ts'
import { recordMerge } from '../../shared/branches/merge/merge.ts'
import { deleteNote, saveNote } from '../../shared/branches/notes.ts'
import { branchTree } from '../../shared/branches/tree.ts'
import { git, scratchFolder, writeFiles } from '../support/sandbox.ts'
import { bytesUnder } from '../support/stored-bytes.ts'
import { world } from '../support/world.ts'

const bytesOnDisk = ({ env }) => bytesUnder(env.OFFSHOOT_HOME)

async function family() {
  const w = world()
  const parent = w.chat().turn('Buy the Wombat Holdings company', 'The offer for **Wombat**  Holdings is drafted.')
  parent.user('Save it').run('cp offer.md wombat-holdings.md').say('The heron folder has it.')
  const child = await w.branchOff(parent)
  await saveNote(w.as(child.turn('Check the puffin terms', 'The puffin terms hold.')), 'WOMBAT HOLDINGS signed.')
  await recordMerge(w.as(child), {})
  return { w, parent, child }
}

describe('forgetting', () => {
  test('a passage is gone from every file, however it was written, and no fork brings it back', async () => {
    const { w, parent, child } = await family()
    expect(bytesOnDisk(w)).toMatch(/wombat/i)
    expect(forgetPassage(w.as(), 'wombat holdings')).toBeGreaterThan(5)
    expect(bytesOnDisk(w)).not.toMatch(/wombat/i)

    for (const log of [parent, child]) expect((await fork(w.as(log), {})).digest).not.toMatch(/wombat/i)
    expect(bytesOnDisk(w)).not.toMatch(/wombat/i)
    expect(await w.recalled(child, 'company')).toContain('Buy the [forgotten] company')
  })

  test('a passage that a digest holds only in part is gone too', async () => {
    const w = world()
    const passage = `The merger with Narwhal Industries closes in March. ${'Some more terms follow here. '.repeat(60)}`
    const child = await w.branchOff(w.chat().turn('What is planned?', passage))
    forgetPassage(w.as(), passage)
    expect((await fork(w.as(child.turn('Go on', 'Going on.')), {})).digest).not.toContain('Narwhal')
    expect(bytesOnDisk(w)).not.toContain('Narwhal')
  })

  test('letters that only happen to line up across words stay', async () => {
    const w = world()
    await saveNote(w.as(), 'Redis errors are displayed.')
    forgetPassage(w.as(), 'redis')
    expect(w.storedText()).toBe('[forgotten] errors are displayed.')
  })

  test('a short word is not cut out of longer ones', async () => {
    const w = world()
    await saveNote(w.as(), 'Ann is planning to announce annEmail and ANN_ID.')
    forgetPassage(w.as(), 'Ann')
    expect(w.storedText()).toBe('[forgotten] is planning to announce [forgotten]Email and [forgotten]_ID.')
  })

  test('a passage is gone from a name that holds only its start', async () => {
    const w = world()
    await fork(w.as(w.chat().turn('Prepare the offer for Wombat Holdings Limited', 'Drafted.')), {})
    forgetPassage(w.as(), 'Wombat Holdings')
    expect(bytesOnDisk(w)).not.toMatch(/wombat/i)
  })

  test('a passage does not come back from a git branch or a file name', async () => {
    const w = world({ repository: true })
    git(w.project, 'switch', '-c', 'price-the-wombat-deal')
    writeFiles(w.project, { 'wombat.md': '' })
    forgetPassage(w.as(), 'wombat')
    expect((await fork(w.as(w.chat().turn('Tidy up', 'Tidied.')), {})).digest).toContain('price-the-[forgotten]-deal')
    expect(bytesOnDisk(w)).not.toMatch(/wombat/i)
  })

  test('passages that overlap are both kept out of a later fork', async () => {
    const w = world()
    for (const passage of ['Wombat Holdings', 'holdings in İzmir']) forgetPassage(w.as(), passage)
    const child = await w.branchOff(w.chat().turn('Buy the wombat holdings in izmir today', 'Bought.'))
    expect(await w.recalled(child, 'today')).toBe('Buy the [forgotten] today')
  })

  test('two Chinese characters are a passage', async () => {
    const w = world()
    const child = await w.branchOff(w.chat().turn('收购袋熊公司', '袋熊的报价已起草。'))
    forgetPassage(w.as(), '袋熊')
    expect(await w.recalled(child, '收购')).toBe('收购[forgotten]公司')
    expect(bytesOnDisk(w)).not.toContain('袋熊')
  })

  test('a session is gone from its descendants too, which keep their own words', async () => {
    const { w, parent, child } = await family()
    forgetSession(w.as(), w.refOf(parent))
    expect((await fork(w.as(child), {})).digest).toContain('puffin')
    expect(bytesOnDisk(w)).not.toMatch(/heron|offer|buy.the/i)
    await expect(fork(w.as(parent), {})).rejects.toThrow(/nothing to hand over/)

    const { digest } = await fork(w.as(parent.user('Now the otter work', { timestamp: '2100-01-01T00:00:00Z' })), {})
    expect(digest).toContain('otter')
    expect(digest).not.toContain('heron')
  })

  test('a session is gone from a digest that was sent without its markers', async () => {
    const w = world()
    const parent = w.chat().turn('Price the deal', 'The heron offer stands at nine million.')
    const child = await w.branchOff(parent, { name: 'side' }, draft => draft.split('\n').slice(1, -1).join('\n'))
    await saveNote(w.as(child), 'Started.')
    forgetSession(w.as(), w.refOf(parent))
    await fork(w.as(child.turn('Go on', 'Going on.')), {})
    expect(bytesOnDisk(w)).not.toContain('heron')
  })

  test('a session is gone from the digests that quote its merged summary', async () => {
    const { w, parent, child } = await family()
    const later = await w.branchOff(parent, { name: 'later' })
    expect(later.forked.digest).toContain('puffin')
    forgetSession(w.as(), w.refOf(child))
    await fork(w.as(later.turn('Go on', 'Going on.')), {})
    expect(bytesOnDisk(w)).not.toContain('puffin')
  })

  test('a session is gone from a line that was cut short on its way down', async () => {
    const w = world()
    const parent = w
      .chat()
      .turn('Price the deal', 'It is priced.')
      .user('Tag heron')
      .run('git tag v1')
      .say('It is tagged.')
    const child = await w.branchOff(parent)
    await w.branchOff(child.turn('Check the terms', 'The terms hold.'))
    forgetSession(w.as(), w.refOf(parent))
    expect(bytesOnDisk(w)).not.toMatch(/heron|tagged|priced/)
  })

  test('a session is gone from a line that had lost a passage before', async () => {
    const { w, parent, child } = await family()
    forgetPassage(w.as(), 'folder')
    forgetSession(w.as(), w.refOf(parent))
    expect((await fork(w.as(child), {})).digest).not.toContain('heron')
  })

  test('a session takes along neither what it inherited nor what others said too', async () => {
    const w = world()
    const [inherited, shared] = ['Never touch the vendor folder.', 'Always run the linter before a commit.']
    const parent = w.chat().turn(`${inherited} Tidy up.`, 'Tidied.')
    const [child, sibling] = [await w.branchOff(parent), await w.branchOff(parent)]
    const grandchild = await w.branchOff(child.turn(`${shared} Fix the tests.`, 'Fixed.'))
    const stranger = await w.branchOff(w.chat().turn(`${shared} Write docs.`, 'Written.'))
    forgetSession(w.as(), w.refOf(child))

    const digestOf = async log => (await fork(w.as(log.turn('Go on', 'Going on.')), {})).digest
    expect(await digestOf(sibling)).toContain(inherited)
    expect(await digestOf(grandchild)).toContain(inherited)
    expect(await digestOf(grandchild)).not.toContain(shared)
    expect(await digestOf(stranger)).toContain(shared)
  })

  test('a project is gone, and others stay', async () => {
    const { w, parent } = await family()
    w.offshoot(['demo'])
    forgetProject(w.as())
    await expect(fork(w.as(parent), {})).rejects.toThrow(/nothing to hand over/)
    expect(bytesOnDisk(w)).not.toMatch(/wombat|puffin|heron/i)
    expect(w.storedText()).toContain('Argon2id')
  })

  test('a session is gone whichever folder the command runs in', async () => {
    const { w, parent } = await family()
    w.offshoot(['forget', '--session', parent.save(w.home), '--yes'], { cwd: scratchFolder() })
    expect(bytesOnDisk(w)).not.toContain('heron')
  })

  test('a project does not come back from a child that no hook has seen', async () => {
    const w = world()
    const child = await w.branchOff(w.chat().turn('Price the deal', 'The heron offer stands.'))
    w.offshoot(['forget', '--project', '--yes'])
    await expect(fork(w.as(child), {})).rejects.toThrow(/nothing to hand over/)
  })

  test('the command asks first', async () => {
    const { w, parent } = await family()
    expect(w.offshoot(['forget', 'puffin']).stderr).toContain('Add --yes')
    expect(w.storedText()).toContain('puffin')
    expect(w.offshoot(['forget', 'puffin', '--yes']).status).toBe(0)
    expect(w.offshoot(['forget', '--session', parent.id.slice(0, 8), '--yes']).status).toBe(0)
    expect(w.storedText()).not.toMatch(/puffin|heron/)
  })
})

test('a deleted note is gone from the database’s files', async () => {
  const w = world()
  deleteNote(w.as(), (await saveNote(w.as(), 'The otter plan')).note.id)
  expect(bytesOnDisk(w)).not.toContain('otter')
})

describe('deleting a branch', () => {
  const remove = (w, log) => deleteBranch(w.as(), findBranch(w.as(), log.forked.branch.id), { confirmed: true })

  test('removes its text and what was stored only for it, and keeps its recorded summary', async () => {
    const { w, child } = await family()
    const [{ summary }] = mergeHistory(w.as())
    expect(remove(w, child)).toMatchObject({ keptForDescendants: 0, keptSummaries: 1 })
    expect(w.storedText()).toBe(summary)
    expect(mergeHistory(w.as())).toMatchObject([{ summary, source: { name: child.forked.branch.name } }])
  })

  test('keeps no name that nothing shows', async () => {
    const w = world()
    remove(w, await w.branchOff(w.chat().turn('Price the heron deal', 'It is priced.')))
    expect(bytesOnDisk(w)).not.toContain('heron')
  })

  test('keeps what a descendant sees, until that goes too', async () => {
    const { w, parent, child } = await family()
    const grandchild = await w.branchOff(child, { name: 'deeper' })
    await saveNote(w.as(child), 'A late otter note')
    expect(remove(w, child).keptForDescendants).toBeGreaterThan(0)
    expect(w.storedText()).not.toContain('otter')
    expect(await w.recalled(grandchild, 'puffin heron')).toMatch(/^(?=.*Check the puffin)(?=.*heron folder)/s)
    expect((await branchTree(w.as())).map(({ name, depth }) => [name, depth])).toEqual([
      ['main', 0],
      ['deeper', 1],
    ])

    const { merge } = await recordMerge(w.as(grandchild), { summary: 'All done.' })
    expect(merge).toMatchObject({ target: { name: 'main' }, targetSession: { id: parent.id } })
    remove(w, grandchild)
    expect(w.store.column('SELECT DISTINCT kind FROM nodes')).toEqual(['merge'])
  })
})

test('the sieve lets through every text that holds a passage or a copied run of it, also as JSON', () => {
  const unit = fc.constantFrom(...'abİIıΣςßẞǅ7登𠀀é\u0301 -"\n')
  const words = fc.string({ unit, minLength: 2, maxLength: 80, size: 'max' })
  const property = fc.property(words, words, fc.nat(20), fc.nat(20), (passage, around, from, cut) => {
    const letters = lettersOf(passage)
    const text = `${around}*${[...passage].slice(from, 80 - cut).join('*')}*${around}`
    const isHeld = lettersOf(text).includes(letters) || copyDetector([letters])(lettersOf(text))
    if (isHeld) expect([text, JSON.stringify(text)].map(sieveFor(letters))).toEqual([true, true])
  })
  fc.assert(property, { seed: 4, numRuns: 1000 })
  expect(sieveFor('wombatholdings')('The heron holds nothing')).toBe(false)
})
