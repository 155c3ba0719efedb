import { cached } from '../../base/maps.ts'
import type { WordList } from '../cue-words.ts'
import { entriesOf, languagesOf } from '../cues.ts'

/** A word with the punctuation that names have inside, or a run of a script that is written without spaces. */
const TOKEN = /[#\w\u00c0-\u1fff]+(?:[-.][\w\u00c0-\u1fff]+)*|[\u3040-\ud7af]+/g
const NAME = /.[A-Z_.]|[\d#]|-.+-/
const FIRST_UNSPACED = '\u3040'
const STEM_CHARS = 6
/** In a script without spaces, about this much of a word is in each pair of characters. */
const WORDS_PER_PAIR = 0.7
const SAMPLE_CHARS = 200
/** Code, a number, a path, an identifier or an acronym. */
const NAMING = /[`\d_]|\w[./]\w|\w[A-Z]/
/** In bytes of UTF-8, a sentence says about as much in any script. */
const VAGUE_BYTES = 64

/**
 * What a text is about, in any language: names whole and in upper case, other words cut to a stem in lower case,
 * and each pair of characters in scripts without spaces.
 */
export function termsOf(text: string): string[] {
  return tokensOf(text).flatMap(termsOfToken)
}

export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? []
}

export function termsOfToken(token: string): string[] {
  if (token.length < 2) return []
  if (!isUnspaced(token)) return [NAME.test(token) ? token.toUpperCase() : stem(token)]
  const pairs: string[] = []
  for (let end = 2; end <= token.length; end++) pairs.push(token.slice(end - 2, end))
  return pairs
}

function stem(word: string): string {
  return word.slice(0, Math.min(word.length - endingChars(word), STEM_CHARS)).toLowerCase()
}

/** Of "tabs", "pushing" and "running". */
function endingChars(word: string): number {
  if (word.length > 3 && word.endsWith('s')) return 1
  if (word.length <= STEM_CHARS || !word.endsWith('ing')) return 0
  const isDoubled = word.at(-4) === word.at(-5) && !'ls'.includes(word.charAt(word.length - 4))
  return isDoubled ? 4 : 3
}

/** Identifiers, file names, hashes, numbers and acronyms. */
export function isName(term: string): boolean {
  return term < '\u00c0' && term === term.toUpperCase()
}

export function isUnspaced(term: string): boolean {
  return term >= FIRST_UNSPACED
}

/** Whether a sentence names something, or is too long to be an empty phrase. */
export function isSpecific(sentence: string): boolean {
  return NAMING.test(sentence) || Buffer.byteLength(sentence) > VAGUE_BYTES
}

/** About how many words a text has beside courtesy and chores. */
export function substanceOf(text: string): number {
  const terms = termsWithout(['filler', 'chores'], text.slice(0, SAMPLE_CHARS))
  return terms.reduce((words, term) => words + (isUnspaced(term) ? WORDS_PER_PAIR : 1), 0)
}

/** The terms that say what an instruction or a task is about. */
export function subjectOf(text: string): Set<string> {
  return new Set(termsWithout(['grammar', 'filler'], text))
}

/** The share of `subject` that `other` has too. */
export function overlap(subject: Set<string>, other: Set<string>): number {
  let shared = 0
  for (const term of subject) if (other.has(term)) shared++
  return shared / Math.max(1, subject.size)
}

interface StopList {
  stems: Set<string>
  unspaced: string[]
}

const stopLists = new Map<string, StopList>()

export function termsWithout(kinds: WordList[], text: string): string[] {
  const lists = languagesOf(text).flatMap(language => kinds.map(kind => stopList(language[kind])))
  let rest = text
  for (const { unspaced } of lists) for (const phrase of unspaced) rest = rest.replaceAll(phrase, ' ')
  return termsOf(rest).filter(term => !lists.some(({ stems }) => stems.has(term.toLowerCase())))
}

function stopList(words: string): StopList {
  return cached(stopLists, words, () => {
    const entries = entriesOf(words)
    return { stems: new Set(entries.map(stem)), unspaced: entries.filter(isUnspaced) }
  })
}
