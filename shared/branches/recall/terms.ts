const WORD = /[\p{L}\p{M}\p{N}_]+/gu
const UNSPACED_RUN = /([\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\u0e00-\u0e7f]+)/
const ENGLISH_ENDING = /(?<=^[a-z]{4,})(?:ing|ed|es|s)$/
/** As in `retries` and `retried`, whose plain form is spelt differently. */
const ENDING_FOR_Y = /(?<=^[a-z]{3,})ie[sd]$/
const MAX_TERMS = 32

/** What to look for, in lower case. Nothing in a query is syntax: it is only split into words. */
export function termsOf(query: string): string[] {
  const phrase = query.trim().normalize().toLowerCase()
  const terms = (phrase.match(WORD) ?? []).flatMap(word =>
    word.split(UNSPACED_RUN).flatMap(part => (UNSPACED_RUN.test(part) ? pairsOf(part) : stemOf(part))),
  )
  const distinct = [...new Set(terms.filter(Boolean))].slice(0, MAX_TERMS)
  // A query of symbols alone, such as `=>`, is looked for as it stands.
  return distinct.length > 0 ? distinct : [phrase]
}

function stemOf(word: string): string {
  return word.replace(ENDING_FOR_Y, 'y').replace(ENGLISH_ENDING, '')
}

/** A term, and what it becomes before an ending. */
export function spellingsOf(term: string): string[] {
  return /^[a-z]{3,}y$/.test(term) ? [term, `${term.slice(0, -1)}ie`] : [term]
}

/** Scripts without spaces have no marked words, and most of theirs are two characters long. */
function pairsOf(run: string): string[] {
  return run.length <= 2 ? [run] : Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2))
}

/** Where `term` stands in `text`, both in lower case. A short ASCII term must be a whole word. */
export function positionsOf(term: string, text: string, limit: number): number[] {
  const isShort = /^\w{1,3}$/.test(term)
  const positions: number[] = []
  for (let at = text.indexOf(term); at >= 0 && positions.length < limit; at = text.indexOf(term, at + term.length)) {
    if (!isShort || !/[a-z0-9]/.test(text.charAt(at - 1) + text.charAt(at + term.length))) positions.push(at)
  }
  return positions
}
