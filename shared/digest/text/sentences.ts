import { clip } from '../../base/text.ts'

const SENTENCE_END = /[.!?]["”’')]? +|[。！？]+[」”）]? */g
const CLAUSE_END = /[,;:] (?!but |unless |except |not )| [—–] | \(|[，；（](?!但|除非)|——/g
const ABBREVIATIONS = new Set(['e.g', 'i.e', 'vs', 'etc', 'cf', 'approx', 'incl'])
/** An unclosed bracket or backtick holds back the end of a sentence for no longer than this. */
const REACH_CHARS = 400
const CLAUSE_CHARS = 45

/** The sentences of one line. A stop inside code, quotation marks or brackets, or after an abbreviation, ends none. */
export function splitSentences(line: string): string[] {
  const sentences: string[] = []
  let start = 0
  SENTENCE_END.lastIndex = 0
  for (let stop = SENTENCE_END.exec(line); stop; stop = SENTENCE_END.exec(line)) {
    const sentence = line.slice(start, SENTENCE_END.lastIndex)
    if (sentence.length < REACH_CHARS && (isAbbreviated(line.slice(start, stop.index)) || isUnclosed(sentence)))
      continue
    sentences.push(sentence.trim())
    start = SENTENCE_END.lastIndex
  }
  if (start < line.length) sentences.push(line.slice(start).trim())
  return sentences
}

/** A long sentence in parts that join up again, each ending where a clause does. */
export function splitClauses(sentence: string): string[] {
  const parts: string[] = []
  let start = 0
  for (const index of clauseEnds(sentence)) {
    if (index - start < CLAUSE_CHARS || sentence.length - index < CLAUSE_CHARS / 2) continue
    parts.push(sentence.slice(start, index))
    start = index
  }
  return [...parts, sentence.slice(start)]
}

/** A long sentence is cut after a whole clause where it has one late enough, and else between words. */
export function shorten(sentence: string, maxChars: number): string {
  if (sentence.length <= maxChars) return sentence
  const end = clauseEnds(sentence.slice(0, maxChars)).at(-1) ?? 0
  return end > maxChars / 2 ? `${sentence.slice(0, end)}…` : clip(sentence, maxChars)
}

export function isQuestion(sentence: string): boolean {
  return sentence !== '' && '?？吗嗎'.includes(sentence.slice(-1))
}

export function isLeadIn(sentence: string): boolean {
  return sentence.endsWith(':') || sentence.endsWith('：')
}

/** What parts a sentence from the next one. Without a closing mark, only a new line can. */
export function spaceAfter(text: string): string | undefined {
  const end = text.charAt(text.length - (')"”’）」'.includes(text.slice(-1)) ? 2 : 1))
  return '.!?:;,…'.includes(end) ? ' ' : '。！？：；，'.includes(end) ? '' : undefined
}

function clauseEnds(text: string): number[] {
  const ends = Array.from(text.matchAll(CLAUSE_END), match => match.index)
  return ends.filter(index => !isUnclosed(text.slice(0, index)))
}

/** Also an ellipsis, or the number of a list item. */
function isAbbreviated(beforeStop: string): boolean {
  const word = beforeStop.slice(Math.max(beforeStop.lastIndexOf(' '), beforeStop.lastIndexOf('(')) + 1)
  return ABBREVIATIONS.has(word) || word.endsWith('..') || (beforeStop.length < 3 && Number(word) > 0)
}

function isUnclosed(text: string): boolean {
  const isOdd = (mark: string): boolean => text.includes(mark) && text.split(mark).length % 2 === 0
  const isOpen = (start: string, end: string): boolean => text.lastIndexOf(start) > text.lastIndexOf(end)
  return isOdd('`') || isOdd('"') || isOpen('(', ')') || isOpen('（', '）') || isOpen('“', '”')
}
