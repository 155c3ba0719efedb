import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { recall, recallTurns } from '../../shared/branches/recall/recall.ts'
import { world } from '../support/world.ts'

async function forked(...turns) {
  const w = world()
  const parent = turns.reduce((log, [prompt, reply]) => log.turn(prompt, reply), w.chat())
  return { w, parent, child: await w.branchOff(parent, { name: 'side' }) }
}

test('the best match comes first, in its own words and with its turn', async () => {
  const { w, child } = await forked(
    ['Raise the limit', 'The upload limit is 10 MB.'],
    ['What about retries?', 'The retry limit is 7, with backoff.'],
    ['Explain backoff', 'It doubles each time.'],
  )
  const { passages, matches } = await recall(w.as(child), { query: 'retry limits' })
  expect(passages[0]).toEqual({ branch: 'main', turn: 2, kind: 'reply', text: 'The retry limit is 7, with backoff.' })
  expect(matches).toBe(4)
})

test.each(['retry', 'retries', 'retried', 'cafe\u0301'])('"%s" matches its other spellings', async query => {
  const { w, child } = await forked(['Retry the café', 'The café retries twice.'], ['Retrieve it', 'Done.'])
  const found = await w.recalled(child, query)
  expect(found).toContain('Retry the café')
  expect(found).toContain('retries twice')
})

test('two Chinese characters match, and so does a whole question', async () => {
  const { w, child } = await forked(['修复登录页面的超时问题', '超时改为三十秒。'], ['再看看注册', '注册没有问题。'])
  expect(await w.recalled(child, '登录')).toBe('修复登录页面的超时问题')
  expect(await w.recalled(child, '超时改为多少')).toMatch(/^超时改为三十秒/)
})

test.each(['"', 'a" OR "b', 'NEAR(x y)', '%', '_', '*', '(?<', "'; DROP TABLE nodes; --"])(
  '%s is only text',
  async query => {
    const { w, child } = await forked(['Rename the module', 'Renamed.'])
    expect(await w.recalled(child, query)).toBe('')
  },
)

test('symbols alone are looked for as they stand', async () => {
  const { w, child } = await forked(['Use ?? instead of ||', 'Done.'])
  expect(await w.recalled(child, '??')).toBe('Use ?? instead of ||')
})

test('a long message gives the part that matches, and its turn gives it whole', async () => {
  const long = `${'Filler sentence here. '.repeat(200)}The port is 8443. ${'More filler text. '.repeat(200)}`.trim()
  const { w, child } = await forked(['Start', 'Started.'], ['Describe it', long], ['Thanks', 'Welcome.'])
  expect(await w.recalled(child, '8443')).toMatch(/^….{20,200}The port is 8443\..{20,600}…$/)
  const { passages } = await recallTurns(w.as(child), { turns: '2-3' })
  expect(passages.map(({ text }) => text)).toEqual(['Describe it', long, 'Thanks', 'Welcome.'])
  await expect(recallTurns(w.as(child), { turns: '9' })).rejects.toThrow('sees turns 1 to 4')
})

test('it outlives the host’s log', async () => {
  const { w, parent, child } = await forked(['Pick a port', 'The port is 8443.'])
  rmSync(parent.save(w.home))
  expect(await w.recalled(child, '8443')).toBe('The port is 8443.')
})

test('it never returns a sibling’s words, or the parent’s from after the fork', async () => {
  const { w, parent, child } = await forked(['Pick a bird', 'The bird is a heron.'])
  const sibling = await w.branchOff(parent.turn('Another', 'The bird is a stork.'))
  await w.branchOff(sibling.turn('One more', 'The bird is a puffin.'))
  expect(await w.recalled(child, 'heron stork puffin')).toBe('The bird is a heron.')
  expect(await w.recalled(w.chat().turn('Hello', 'Hi.'), 'heron stork puffin')).toBe('')
  expect(await w.recalled(undefined, 'heron stork puffin', 'main')).toBe('')
})

test('from outside, and by turn, a branch’s own words are found before they are stored', async () => {
  const w = world()
  const parent = w.chat().turn('Pick a port', 'The port is 8443.')
  const [side, sibling] = [await w.branchOff(parent, { name: 'side' }), await w.branchOff(parent)]
  side.turn('Try TLS', 'The puffin cipher works.').save(w.home)
  expect(await w.recalled(undefined, 'puffin', 'side')).toBe('The puffin cipher works.')
  expect((await recallTurns(w.as(side), { turns: '3' })).passages.at(-1).text).toBe('The puffin cipher works.')

  expect(await w.recalled(undefined, 'puffin', side.forked.forkId)).toBe('')
  for (const other of [parent, sibling, undefined]) expect(await w.recalled(other, 'puffin')).toBe('')
  await expect(recallTurns(w.as(sibling), { turns: '3' })).rejects.toThrow('no turn 3')
  expect(w.storedText()).not.toContain('puffin')
})
