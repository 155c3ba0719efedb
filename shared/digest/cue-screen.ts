// For long sessions: patterns that pass over most text far faster than looking up its words, once compiled.
import { cached } from '../base/maps.ts'
import { type Cue, type CueWords, ENGLISH } from './cue-words.ts'
import { entriesOf, OTHER_SCRIPT, wordsOfPhrase } from './cues.ts'
import { OTHER_LANGUAGES, OTHER_LATIN } from './other-cue-words.ts'

/** How many leading letters the alternatives are grouped by, so that a word is not tried against each of them. */
const GROUPED_LETTERS = 2
const LETTER = /^[a-z]/

type Screen = (text: string) => boolean

const screens = new Map<string, Screen>()

/** A test that fails only for text with none of these cues. */
export function screenFor(cues: Cue[]): Screen {
  return cached(screens, cues.join(), () => compile(cues))
}

function compile(cues: Cue[]): Screen {
  const phrasesOf = (language: CueWords): string[] =>
    cues.flatMap(cue => entriesOf(language.cues[cue] ?? '')).filter(Boolean)
  const english = [ENGLISH, OTHER_LATIN].flatMap(phrasesOf).map(phrase => patternOf(phrase, '\\W{0,4}', '\\b'))
  const others = Object.values(OTHER_LANGUAGES)
    .flatMap(phrasesOf)
    .map(phrase => patternOf(phrase, ' ?', ''))
  const afterMark = english.filter(pattern => !LETTER.test(pattern))
  const inEnglish = new RegExp([`\\b${grouped(english, GROUPED_LETTERS)}`, ...afterMark].join('|'), 'i')
  const inOthers = new RegExp(others.join('|'), 'i')
  return text => inEnglish.test(text) || (OTHER_SCRIPT.test(text) && inOthers.test(text))
}

/** A phrase is cut at its first wildcard, which only lets more text through. */
function patternOf(phrase: string, gap: string, end: string): string {
  return wordsOfPhrase(phrase)
    .map(word => word.replace(/nt$/, "n'?t"))
    .join(gap)
    .replaceAll("'", "['’]")
    .replace(/\*.*/, end)
}

function grouped(patterns: string[], letters: number): string {
  if (letters === 0) return `(?:${patterns.join('|')})`
  const initials = new Set(patterns.filter(pattern => LETTER.test(pattern)).map(pattern => pattern.charAt(0)))
  const branches = [...initials].map(initial => {
    const rests = patterns.filter(pattern => pattern.startsWith(initial)).map(pattern => pattern.slice(1))
    return initial + grouped(rests, letters - 1)
  })
  return grouped([...branches, ...patterns.filter(pattern => !LETTER.test(pattern))], 0)
}
