import { expect, test } from 'vitest'
import { screenFor } from '../../shared/digest/cue-screen.ts'
import { ENGLISH } from '../../shared/digest/cue-words.ts'
import { cuesIn, entriesOf, hasCue } from '../../shared/digest/cues.ts'
import { OTHER_LANGUAGES, OTHER_LATIN } from '../../shared/digest/other-cue-words.ts'

test.each(Object.entries({ english: ENGLISH, latin: OTHER_LATIN, ...OTHER_LANGUAGES }))(
  'every %s phrase is found, also by the screen for long sessions',
  (_, { cues }) => {
    for (const [cue, list] of Object.entries(cues)) {
      const screen = screenFor([cue])
      for (const phrase of entriesOf(list)) {
        const text = `so ${phrase}`
          .replace(/^so [>^]/, '')
          .replace(/\*(?=[а-я])/g, 'бы')
          .replaceAll('*', 'xy')
        expect([hasCue(cue, text), screen(text)], `${cue}: ${phrase}`).toEqual([true, true])
      }
    }
  },
)

test('a longer phrase outranks an instruction, and hides no other cue', () => {
  expect([...cuesIn('Never mind')]).toEqual(['withdrawal'])
  expect(cuesIn('This one is slow')).toContain('reference')
})

test('the screen passes over plain talk', () => {
  expect(screenFor(['rule', 'withdrawal'])('Now move the notes to a new page, 然后改标题')).toBe(false)
})
