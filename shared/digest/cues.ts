// Finds cue phrases by looking up each word. Regular expressions of this size take longer to compile than a whole
// digest takes to make.
import { type Cue, type CueWords, ENGLISH, OTHER_LANGUAGES } from './cue-words.ts'

interface Phrase {
  cue: Cue
  anchor: string
  endsClause: boolean
  words: string[]
}

/** A word, a character of a script without spaces, or a mark that ends a clause. */
const WORD = /[a-z'\u0430-\u0451]+| - |[\u3040-\ud7af,;:(—，；：（]/g
export const OTHER_SCRIPT = /[\u0400-\u04ff\u3040-\ud7af]/
const NEGATION = /\b(?:not|never|no|avoid|stop|dont)\b|n['’]t|不|别|別|禁|勿|ない|지 ?[마말]|금지|[Нн]е |нельзя/i
const BEFORE_CLAUSE = new Set([...',;:(—，；：（请請也', ' - ', 'but', 'please', 'also', 'so', 'just', 'actually'])

/** By first word. Other languages join when their script is first seen. */
const phrases = new Map<string, Phrase[]>()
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

export function cuesIn(text: string): Set<Cue> {
  languagesOf(text).forEach(index)
  // The brackets of a call open no clause.
  const words = text.toLowerCase().replaceAll('’', "'").replaceAll('()', '').match(WORD) ?? []
  const cues = new Set<Cue>()
  for (let at = 0; at < words.length; at++) {
    const candidates = phrases.get(words[at] ?? '')
    const found = candidates && longestAt(words, at, candidates)
    if (!found) continue
    const plain = found[0]?.cue === 'plain' ? found[0] : undefined
    for (const { cue } of plain ? [plain] : found) cues.add(cue)
    if (plain) at += plain.words.length - 1
  }
  return cues
}

/** So "never mind" is not taken for "never". */
function longestAt(words: string[], at: number, candidates: Phrase[]): Phrase[] | undefined {
  let found: Phrase[] | undefined
  for (const phrase of candidates) {
    if (!standsAt(words, at, phrase)) continue
    const longest = found?.[0]?.words.length ?? 0
    if (phrase.words.length > longest) found = [phrase]
    else if (phrase.words.length === longest) found?.push(phrase)
  }
  return found
}

function standsAt(words: string[], at: number, { anchor, endsClause, words: wanted }: Phrase): boolean {
  if (at > 0 && (anchor === '^' || (anchor === '>' && !BEFORE_CLAUSE.has(words[at - 1] ?? '')))) return false
  for (let offset = 1; offset < wanted.length; offset++) {
    const word = words[at + offset]
    const pattern = wanted[offset] ?? ''
    if (word !== pattern && !(pattern[0] === '*' && word?.endsWith(pattern.slice(1)))) return false
  }
  return !endsClause || BEFORE_CLAUSE.has(words[at + wanted.length] ?? ',')
}

export function wordsOfPhrase(phrase: string): string[] {
  if (!phrase.includes('*')) return phrase.match(WORD) ?? []
  return phrase.split(' ').map(word => (word.startsWith('*') ? word : (word.match(WORD)?.[0] ?? '')))
}

function index(language: CueWords): void {
  if (indexed.has(language)) return
  indexed.add(language)
  let cue: Cue
  for (cue in language.cues) {
    for (const entry of entriesOf(language.cues[cue] ?? '')) {
      const words = wordsOfPhrase(entry)
      const phrase = { cue, anchor: entry.charAt(0), endsClause: entry.endsWith('$'), words }
      const first = words[0] ?? ''
      const sharing = phrases.get(first)
      if (sharing) sharing.push(phrase)
      else phrases.set(first, [phrase])
    }
  }
}
