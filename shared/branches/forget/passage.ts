// Finds a forgotten passage in later text from its hash alone, however that text spaces, cases or marks it up.
import { derivedId } from '../store/ids.ts'

export const ERASED = '[forgotten]'

/** The shortest passage, in letters and digits. */
export const MIN_LETTERS = 2
/** Fewer letters than this turn up inside other words. */
const INSIDE_WORD_LETTERS = 6
/** Fewer letters than this turn up across the end of a word. */
const ACROSS_WORDS_LETTERS = 12
/** A line of a digest that shares this many letters in a row with a passage is a clipped copy of it. */
const COPIED_LETTERS = 20
/** Two characters that belong to one word. The hump in `portNumber` is a break, and so is any Chinese character. */
const INSIDE_A_WORD = /^(?:[\p{Lu}\p{Ll}]\p{Ll}|\p{Lu}{2}|\d{2})$/u
const LETTERS = /[\p{L}\p{M}\p{N}]+/gu
const NOT_LETTERS = /[^\p{L}\p{M}\p{N}]+/gu
const SIEVE_PIECE = /.{5}/gu
/** More pieces would match nearly any text. */
const MAX_SIEVED_LETTERS = 200
const HINT_LETTERS = 6
const HINT_MASK = 0xfff

export interface Fingerprint {
  hash: string
  length: number
  /** A few bits from the passage's start: too few to give it away, enough to skip most places without hashing. */
  hint: number
}

/** Only the letters and digits, in lower case. */
export function lettersOf(text: string): string {
  // These two would otherwise change their length, or depend on their neighbours.
  return text.replace(NOT_LETTERS, '').replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ')
}

/** Where in the text each of its letters stands. */
function placesOfLetters(text: string): number[] {
  const places: number[] = []
  for (const { 0: word, index } of text.matchAll(LETTERS)) {
    for (let at = index; at < index + word.length; at++) places.push(at)
  }
  return places
}

export function fingerprintOf(letters: string): Fingerprint {
  return { hash: derivedId('passage', letters), length: letters.length, hint: hintAt(letters, 0, letters.length) }
}

export function erasePassages(text: string, fingerprints: Fingerprint[]): string {
  const letters = lettersOf(text)
  const found = fingerprints.flatMap(fingerprint => occurrences(letters, fingerprint))
  if (found.length === 0) return text

  const places = placesOfLetters(text)
  let result = ''
  let copied = 0
  for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
    const covered = places.slice(start, end)
    const [first = 0] = covered
    if (isCoincidence(text, covered)) continue
    if (first >= copied) result += text.slice(copied, first) + ERASED
    copied = Math.max(copied, (covered.at(-1) ?? first) + 1)
  }
  return result + text.slice(copied)
}

function occurrences(letters: string, { hash, length, hint }: Fingerprint): { start: number; end: number }[] {
  const found = []
  for (let start = 0, end = length; end <= letters.length; start++, end++) {
    if (hint === hintAt(letters, start, length) && hash === derivedId('passage', letters.slice(start, end))) {
      found.push({ start, end })
    }
  }
  return found
}

/** A few letters that belong to other words, as "port" does in "important", or "redis" in "are displayed". */
function isCoincidence(text: string, positions: number[]): boolean {
  const [first = 0] = positions
  const end = (positions.at(-1) ?? first) + 1
  const splitsWord = (at: number): boolean => INSIDE_A_WORD.test(text.charAt(at - 1) + text.charAt(at))
  if (positions.length < INSIDE_WORD_LETTERS) return splitsWord(first) || splitsWord(end)
  const spansWords = end - first > positions.length
  return spansWords && positions.length < ACROSS_WORDS_LETTERS && splitsWord(first)
}

/** Tells whether some letters share a long run with any of the originals, all given as `lettersOf` gives them. */
export function copyDetector(originals: string[]): (letters: string) => boolean {
  const known = new Set(originals.flatMap(runsOf))
  return letters => known.size > 0 && runsOf(letters).some(run => known.has(run))
}

/**
 * Rules out most texts that hold neither these letters nor a copied run of them, many times faster than `lettersOf`.
 * Such a run holds one of the short pieces that the letters are cut into. In JSON, an escape may stand among them.
 */
export function sieveFor(letters: string): (text: string) => boolean {
  if (letters.length > MAX_SIEVED_LETTERS) return () => true
  const pieces = letters.match(SIEVE_PIECE) ?? [letters]
  const spaced = (piece: string): string => [...piece].join('[^\\p{L}\\p{M}\\p{N}]*').replaceAll('i', '[iİ]')
  const pattern = new RegExp(pieces.map(spaced).join('|'), 'iu')
  return text => text.includes('\\') || pattern.test(text)
}

function runsOf(letters: string): string[] {
  const length = Math.max(0, letters.length - COPIED_LETTERS + 1)
  return Array.from({ length }, (_, at) => letters.slice(at, at + COPIED_LETTERS))
}

function hintAt(letters: string, start: number, length: number): number {
  const end = start + Math.min(length, HINT_LETTERS)
  let hint = 0
  for (let at = start; at < end; at++) hint = (hint * 31 + letters.charCodeAt(at)) & HINT_MASK
  return hint
}
