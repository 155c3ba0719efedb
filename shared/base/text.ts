// All clipping and size estimates, so that no cut splits a character and every page says how to get the rest.

const ELLIPSIS = '…'
const JOINER = '\u200d'
const CONTINUES_CHARACTER = /^(?:[\udc00-\udfff]|\u200d|\p{M}|\p{Emoji_Modifier})/u
const WIDE_CHARACTERS = /[\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef]/g
/** Any white space but a single space, which would be slow to replace with itself. */
const ODD_SPACING = /[^\S ]\s*| \s+/g
/** How far back a cut may move to fall between words. */
const WORD_REACH_CHARS = 24

export function oneLine(text: string): string {
  return text.replace(ODD_SPACING, ' ').trim()
}

/** At most `maxChars` UTF-16 units, cut between words where there are any, and marked with an ellipsis. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  const end = characterStart(text, Math.max(0, maxChars - ELLIPSIS.length))
  const space = text.lastIndexOf(' ', end)
  return text.slice(0, space > 0 && end - space <= WORD_REACH_CHARS ? space : end).trimEnd() + ELLIPSIS
}

/** The nearest index at or before `index` where a cut leaves whole characters on both sides. */
export function characterStart(text: string, index: number): number {
  let start = index
  while (start > 0 && (text[start - 1] === JOINER || CONTINUES_CHARACTER.test(text.slice(start, start + 2)))) start--
  return start
}

export interface Page {
  text: string
  /** The offset that continues the text, when it was cut. */
  next?: number
}

/** The part of `text` from `offset` that fits, ending at a line break where there is one in its second half. */
export function page(text: string, offset: number, maxChars: number): Page {
  if (text.length - offset <= maxChars) return { text: text.slice(offset) }
  const limit = offset + maxChars
  const ends = [text.lastIndexOf('\n', limit - 1) + 1, characterStart(text, limit)]
  const next = ends.find(end => end > offset + maxChars / 2) ?? limit
  return { text: text.slice(offset, next).toWellFormed(), next }
}

/** A rough count: a token for each Chinese, Japanese or Korean character, and for every four others. */
export function estimateTokens(text: string): number {
  const narrow = text.replace(WIDE_CHARACTERS, '').length
  return text.length - narrow + Math.ceil(narrow / 4)
}

/** How many cells of a terminal the text takes. */
export function displayWidth(text: string): number {
  return 2 * text.length - text.replace(WIDE_CHARACTERS, '').length
}

/** "1 note", "3 notes". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? noun : plural}`
}
