import { describe, expect, test } from 'vitest'
import { discardFork } from '../../shared/branches/delete.ts'
import { fork, previewFork } from '../../shared/branches/fork/fork.ts'
import { expectSession } from '../../shared/branches/fork/forks.ts'
import { receivePrompt } from '../../shared/branches/merge/delivery.ts'
import { needsAttention } from '../../shared/branches/merge/doorbell.ts'
import { saveNote } from '../../shared/branches/notes.ts'
import { locate } from '../../shared/branches/session/active-branch.ts'
import { branchTree } from '../../shared/branches/tree.ts'
import { git, writeFiles } from '../support/sandbox.ts'
import { world } from '../support/world.ts'

const RULE = 'Never touch the ledger_v1 table.'
const billing = w =>
  w.chat().turn('Move billing to the new router', 'The invoice handlers use the new router.').turn(RULE, 'Understood.')
const without = pattern => draft =>
  draft
    .split('\n')
    .filter(line => !pattern.test(line))
    .join('\n')
const branchOf = async (w, log) => (await locate(w.as(log))).branch.name
const states = async w => (await branchTree(w.as())).map(({ name, state }) => `${name} ${state}`)

describe('forking', () => {
  test('drafts a digest on a branch that is named after the goal', async () => {
    const w = world()
    const result = await fork(w.as(billing(w)), { goal: 'Try Redis for the queue' })
    expect(result).toMatchObject({ project: 'shop', branch: { name: 'try-redis-for-the-queue' }, turns: 2 })
    expect(result.digest).toContain(RULE)
    expect(await states(w)).toEqual(['main open', 'try-redis-for-the-queue draft'])
  })

  test('forking again stores only the new turns', async () => {
    const w = world()
    const parent = billing(w)
    expect((await fork(w.as(parent), {})).newNodes).toBe(4)
    expect((await fork(w.as(parent), {})).newNodes).toBe(0)
    expect((await fork(w.as(parent.turn('Add refunds', 'Refunds work.')), {})).newNodes).toBe(2)
  })

  test('stores neither reasoning nor tool output', async () => {
    const w = world()
    const parent = billing(w).assistant([{ type: 'thinking', thinking: 'marmot' }])
    await fork(w.as(parent.run('npm test', { output: 'walrus passed' }).say('Green.')), {})
    expect(w.storedText()).toContain('npm test')
    expect(JSON.stringify(w.store.all('SELECT * FROM nodes'))).not.toMatch(/marmot|walrus/)
  })

  test('a preview and a failed fork store nothing', async () => {
    const w = world()
    expect(await previewFork(w.as(billing(w)), {})).toContain(RULE)
    await expect(fork(w.as(billing(w)), { name: '-x' })).rejects.toThrow('cannot start with "-"')
    await expect(fork(w.as(billing(w)), { name: 'main' })).rejects.toThrow('already has a branch "main"')
    expect(w.storedText()).toBe('')
  })

  test.each([
    ['a turn number', () => '1'],
    ['a message id', log => JSON.parse(log.lines[1]).uuid],
  ])('from %s leaves out what came later', async (_, at) => {
    const w = world()
    const parent = billing(w)
    const child = await w.branchOff(parent, { at: at(parent) })
    expect(child.forked.digest).not.toContain('ledger_v1')
    expect(await w.recalled(child, 'ledger_v1 invoice')).toBe('The invoice handlers use the new router.')
  })

  test('from an unknown message names the turns that exist', async () => {
    const w = world()
    await expect(fork(w.as(billing(w)), { at: '9' })).rejects.toThrow('a turn from 1 to 2')
  })

  test('two sessions of one folder each give their own digest', async () => {
    const w = world()
    const [a, b] = [
      w.chat().turn('Tune the pelican cache', 'Tuned.'),
      w.chat().turn('Port the otter parser', 'Ported.'),
    ]
    const [first, second] = await Promise.all([fork(w.as(a), {}), fork(w.as(b), {})])
    expect([first.digest, second.digest].map(digest => digest.match(/pelican|otter/g).at(-1))).toEqual([
      'pelican',
      'otter',
    ])
    expect(first.digest).not.toContain('otter')
  })

  test('without a log, the model’s summary stands in and is no rule', async () => {
    const w = world()
    const { digest, forkId } = await fork(w.as(), { summary: 'We chose SQLite. Never use an ORM.' })
    expect(digest).toContain('We chose SQLite.')
    expect(digest).not.toContain('📏')
    expect(await w.recalled(undefined, 'ORM', forkId)).toContain('Never use an ORM')
    await expect(fork(w.as(), {})).rejects.toThrow('Pass `summary`')
  })

  test('tells the state of the folder when it is at hand', async () => {
    const w = world({ repository: true })
    git(w.project, 'checkout', '-b', 'feature/router')
    git(w.project, 'commit', '--allow-empty', '-m', 'Add the router')
    writeFiles(w.project, { '说明 draft.md': 'x' })
    const { digest } = await fork(w.as(billing(w)), {})
    const head = git(w.project, 'rev-parse', 'HEAD').slice(0, 7)
    for (const fact of ['feature/router', head, '说明 draft.md']) expect(digest).toContain(fact)
  })
})

describe('binding a new session', () => {
  test.each([
    ['unchanged', draft => draft],
    ['with words around it', draft => `Hello.\n${draft}\nStart with refunds.`],
    ['with CRLF', draft => draft.replaceAll('\n', '\r\n')],
    ['without its last line', without(/\[offshoot:/)],
    ['without its first line', without(/^🌿/)],
  ])('a draft pasted %s opens its branch', async (_, edit) => {
    const w = world()
    await w.branchOff(billing(w), { name: 'side' }, edit)
    expect(await states(w)).toEqual(['main open', 'side open'])
  })

  test('a session that was opened for a draft is bound by its lines alone', async () => {
    const w = world()
    const { forkId, digest } = await fork(w.as(billing(w)), { name: 'side' })
    const child = w.chat()
    const ref = { host: 'claude', id: child.id }
    expectSession(w.as(), forkId, ref)
    const prompt = without(/^🌿|\[offshoot:/)(digest)
    expect(needsAttention(ref, prompt)).toBe(true)
    await receivePrompt(w.as(), ref, prompt)
    expect(await branchOf(w, child.turn(prompt, 'Ready.'))).toBe('side')
    expect(needsAttention(ref, 'Go on')).toBe(false)
  })

  test('a discarded draft leaves the session on main and the fork unsent', async () => {
    const w = world()
    const { forkId } = await fork(w.as(billing(w)), { name: 'side' })
    const child = w.chat()
    expectSession(w.as(), forkId, { host: 'claude', id: child.id })
    expect(await branchOf(w, child.turn('What time is it in Lima?', 'Noon.'))).toBe('main')
    expect(await w.recalled(child, 'invoice')).toBe('')
    expect(await states(w)).toEqual(['main open', 'side draft'])

    discardFork(w.as(), forkId)
    expect(await states(w)).toEqual(['main open'])
    expect(w.storedText()).toBe('')
  })

  test('a second paste makes a sibling, which its last line does not lead out of', async () => {
    const w = world()
    const first = await w.branchOff(billing(w), { name: 'side' })
    await saveNote(w.as(first), 'Use the heron queue')
    const second = w.chat().turn(first.forked.digest, 'Ready.')
    expect(await branchOf(w, second)).toBe('side-2')
    expect(await w.recalled(second, 'invoice heron', first.forked.forkId)).toBe(
      'The invoice handlers use the new router.',
    )
  })

  test('a quoted marker binds nothing', async () => {
    const w = world()
    const { digest, forkId } = await fork(w.as(billing(w)), { name: 'side' })
    const quoting = [
      w.chat().turn(`What does [offshoot:fork:${forkId}] mean?`, 'It is a marker.'),
      w.chat().turn(`Is this any good?\n${digest.replace(/^/gm, '> ')}`, 'Yes.'),
      w.chat().turn('Fix the build', 'Fixed.').turn(digest, 'Noted.'),
    ]
    for (const log of quoting) expect(await branchOf(w, log)).toBe('main')
  })

  test('a continuation stays on its branch and recalls the full session', async () => {
    const w = world()
    const side = await w.branchOff(billing(w), { name: 'side' })
    const next = await w.branchOff(side.turn('Try the heron queue', 'The heron queue is slower.'), { continues: true })
    expect(await branchOf(w, next)).toBe('side')
    expect(await states(w)).toEqual(['main open', 'side open'])
    expect(await w.recalled(next, 'slower invoice')).toMatch(/^(?=.*heron queue is slower)(?=.*invoice handlers)/s)
  })
})

describe('a fork of a fork', () => {
  test('five in a row lose no rule, nest nothing and do not grow', async () => {
    const w = world()
    const digests = []
    for (let log = billing(w); digests.length < 6; ) {
      log = await w.branchOff(log, { name: `fork-${digests.length}` })
      digests.push(log.forked.digest)
    }
    for (const digest of digests) {
      expect(digest.split(RULE)).toHaveLength(2)
      expect(digest.match(/🌿|\[offshoot:/g)).toHaveLength(2)
    }
    expect(digests[5].length).toBeLessThanOrEqual(digests[1].length)
  })

  test('what the user deleted stays out but can be recalled, and what they added is theirs', async () => {
    const w = world()
    const parent = billing(w)
    await saveNote(w.as(parent), 'We chose the heron queue for its ordering.')
    const edit = draft => without(/ledger_v1|heron/)(draft).replace('\n', '\nAlways run the linter before a commit.\n')
    const child = await w.branchOff(parent, { goal: 'Add refunds' }, edit)
    const { digest } = await fork(w.as(child), {})
    expect(child.forked.digest).toContain('heron')
    expect(digest).not.toMatch(/ledger_v1|heron/)
    expect(digest).toMatch(/📏[^\n]*\n- Always run the linter before a commit\./)
    expect(await w.recalled(child, 'ledger_v1')).toBe(RULE)
  })

  test('from an earlier message does not inherit a later note', async () => {
    const w = world()
    const side = await w.branchOff(billing(w), { name: 'side' })
    await saveNote(w.as(side), 'Early puffin note')
    await saveNote(w.as(side.turn('Go on', 'Went on.')), 'Late puffin note')
    const child = await w.branchOff(side, { at: '3' })
    expect(await w.recalled(child, 'puffin')).toBe('Early puffin note')
    expect(child.forked.digest).not.toContain('Late puffin')
  })
})
