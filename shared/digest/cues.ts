// Finds cue phrases by looking up each word. Regular expressions of this size take longer to compile than a whole
// digest takes to make.
import { cached } from '../base/maps.ts'
import { type Cue, type CueWords, ENGLISH } from './cue-words.ts'
import { remembering } from './memory.ts'
import { OTHER_LANGUAGES, OTHER_LATIN } from './other-cue-words.ts'

interface Phrase {
  cue: Cue
  anchor: string
  endsClause: boolean
  words: string[]
}

/** A word, a character of a script without spaces, or a mark that ends a clause. */
const WORD = /[a-z'\u0430-\u0451]+| - |\. |[\u3040-\ud7af,;:(—，；：（。]/g
export const OTHER_SCRIPT = /[\u0400-\u04ff\u3040-\ud7af]/
const ANY_WORD = '*'
const NEGATION =
  /\b(?:not|never|no|avoid|stop|dont|skip|forbidden|off.limits|alone)\b|n['’]t|不|别|別|禁|勿|ない|ダメ|안 [돼됩]|지 ?[마말]|금지|[Нн]е |нельзя/i
const CLAUSE_WORDS = ['but', 'please', 'pls', 'plz', 'also', 'so', 'just', 'actually', 'btw', 'ok', 'пожалуйста']
const BEFORE_CLAUSE = new Set([...',;:(—，；：（。请請也外', ' - ', '. ', ...CLAUSE_WORDS])

/** These give way to a longer phrase, so that "never mind" is not taken for "never". */
const YIELDING = new Set<Cue>(['plain', 'rule', 'lasting', 'duty', 'permission', 'intent'])

/** By first and second word. Other languages join when their script is first seen. */
const phrases = new Map<string, Map<string, Phrase[]>>()
const indexed = new Set<CueWords>()

export function languagesOf(text: string): CueWords[] {
  return OTHER_SCRIPT.test(text) ? [ENGLISH, ...Object.values(OTHER_LANGUAGES)] : [ENGLISH]
}

export function entriesOf(list: string): string[] {
  return list.split('|').map(entry => entry.trim())
}

export function hasCue(cue: Cue, text: string): boolean {
  return cuesIn(text).has(cue)
}

export function isNegated(text: string): boolean {
  return NEGATION.test(text)
}

export function announcesRules(cues: Set<Cue>): boolean {
  return cues.has('rule') || cues.has('lasting') || cues.has('ruleList')
}

export const cuesIn = remembering(findCues)

function findCues(text: string): Set<Cue> {
  for (const language of [...languagesOf(text), OTHER_LATIN]) if (!indexed.has(language)) index(language)
  // The brackets of a call open no clause.
  const words = wordsOf(text.toLowerCase().replaceAll('’', "'").replaceAll('()', ''))
  const cues = new Set<Cue>()
  let plainUntil = 0
  for (let at = 0; at < words.length; at++) {
    const found = phrasesAt(words, at)
    if (!found) continue
    const longest = found[0]?.words.length ?? 0
    for (const { cue, words: own } of found) {
      if (YIELDING.has(cue) && (own.length < longest || at < plainUntil)) continue
      if (cue === 'plain') plainUntil = at + own.length
      cues.add(cue)
    }
  }
  return cues
}

/** The longest first. */
function phrasesAt(words: string[], at: number): Phrase[] | undefined {
  const bySecondWord = phrases.get(words[at] ?? '')
  if (!bySecondWord) return undefined
  const continued = bySecondWord.get(words[at + 1] ?? '')
  const others = bySecondWord.get(ANY_WORD)
  const candidates = continued && others ? [...continued, ...others] : (continued ?? others)
  const found = candidates?.filter(phrase => standsAt(words, at, phrase))
  return found && found.length > 1 ? found.sort((a, b) => b.words.length - a.words.length) : found
}

function standsAt(words: string[], at: number, { anchor, endsClause, words: wanted }: Phrase): boolean {
  if (at > 0 && (anchor === '^' || (anchor === '>' && !BEFORE_CLAUSE.has(words[at - 1] ?? '')))) return false
  for (let offset = 1; offset < wanted.length; offset++) {
    const word = words[at + offset]
    const pattern = wanted[offset] ?? ''
    if (word !== pattern && !(pattern[0] === '*' && word && hasEnding(word, pattern.slice(1)))) return false
  }
  return !endsClause || BEFORE_CLAUSE.has(words[at + wanted.length] ?? ',')
}

/** The "s" of "pass" and the "ed" of "need" are no endings. */
function hasEnding(word: string, ending: string): boolean {
  return ending === '' || (word.endsWith(ending) && word.at(-ending.length - 1) !== ending[0])
}

/** Many type "dont" for "don't". */
function wordsOf(text: string): string[] {
  return text.replaceAll("n't", 'nt').match(WORD) ?? []
}

export function wordsOfPhrase(phrase: string): string[] {
  if (!phrase.includes('*')) return wordsOf(phrase)
  return phrase
    .replace('$', '')
    .split(' ')
    .map(word => (word.startsWith('*') ? word : (wordsOf(word)[0] ?? '')))
}

function index(language: CueWords): void {
  indexed.add(language)
  let cue: Cue
  for (cue in language.cues) {
    for (const entry of entriesOf(language.cues[cue] ?? '')) {
      const words = wordsOfPhrase(entry)
      const phrase = { cue, anchor: entry.charAt(0), endsClause: entry.endsWith('$'), words }
      const { 0: first = '', 1: second = ANY_WORD } = words
      const bySecondWord = cached(phrases, first, () => new Map<string, Phrase[]>())
      cached(bySecondWord, second.startsWith(ANY_WORD) ? ANY_WORD : second, () => []).push(phrase)
    }
  }
}
