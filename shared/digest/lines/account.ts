// "request → outcome" as the pieces of one line, tied together so that no part is shown that would mislead alone.
import { charsOf, type Line, type Piece, piece } from '../outline.ts'
import { isLeadIn } from '../text/sentences.ts'
import { isSpecific, subjectOf } from '../text/terms.ts'
import type { Wording } from '../wording.ts'
import { piecesOf, rootOf, type Statement } from './statements.ts'

/** One side of the arrow. */
export interface Side {
  statements: Statement[]
  /** The sentence that stands for it. */
  main?: Piece
}

export interface Account {
  request: Side
  outcome: Side
  asides: Piece[]
  /** The budget has no room for both sides of every turn. */
  isCrowded: boolean
  /** The outcome reports work that was done. */
  isReport: boolean
  /** A chore such as "commit", or a turn that came to nothing: it is told only where there is room. */
  isMinor: boolean
}

/** What it is worth to tell of a turn at all. A new word is worth about 1. */
const TURN_BONUS = { roomy: 27, crowded: 10 }
const MINOR_BONUS = 2
/** So that a sentence which stands alone gets its other side before any detail. */
const SIDE_BONUS = 4
const WISH_BONUS = 6
const WISH_WORDS = 3
/** In a longer prompt, a "should" is as likely to come from a pasted review. */
const WISHING_PROMPT_CHARS = 700
/** This much of a goal's prompt is served before the turns compete. */
const GOAL_DETAIL_CHARS = 280

/** A side that only holds the place of something shown elsewhere. */
export function placeholder(text: string): Side {
  const main = piece(text, { weight: 0 })
  return { statements: [{ pieces: [main], cues: new Set(), isQuestion: false }], main }
}

export function goalLine({ statements, main }: Side, label: Line['label']): Line {
  const pieces = piecesOf(statements)
  let chars = 0
  for (const each of pieces) {
    chars += each.text.length
    if (each === main || each === main?.rest) each.claim = 'goal'
    else if (each.isTyped && label !== 'answered' && chars <= GOAL_DETAIL_CHARS) each.claim = 'goalDetail'
  }
  hang(pieces, main)
  return { section: 'goal', label, pieces }
}

/** The request that is still being worked on, and how far the agent had come. */
export function progressLine(request: Side, asides: Piece[]): Line {
  const latest = asides.findLast(({ needs, weight }) => weight > 0 && !needs)
  for (const each of [request.main, latest]) if (each) each.claim = 'progress'
  for (const each of asides) each.isOutcome = true
  const pieces = [...piecesOf(request.statements), ...asides]
  hang(pieces, request.main)
  return { section: 'open', label: 'inProgress', pieces }
}

/** A request comes with its outcome. Where room is short, a report or a wish that speaks for itself can stand alone. */
export function doneLine(account: Account, section: Line['section'], wording: Wording): Line {
  const { request, outcome, asides, isCrowded, isReport, isMinor } = account
  const label = piece(wording.onTheWay, { weight: 0, block: {} })
  const told = [...piecesOf(outcome.statements), label, ...asides]
  const pieces = [...piecesOf(request.statements), ...told]
  const wishes = isCrowded ? wishesIn(request) : []
  const standalone = new Set([...wishes, isCrowded && isReport && reportIn(outcome)])
  const dependent = (each: Piece): boolean => !standalone.has(each)
  for (const wish of wishes) wish.bonus += WISH_BONUS
  for (const main of isCrowded && !isMinor ? [request.main, outcome.main] : []) {
    if (main?.weight && dependent(main)) main.bonus += SIDE_BONUS
  }
  for (const each of told) each.isOutcome = true
  hang(asides, label)
  hang(told, outcome.main)
  hang(pieces.filter(dependent), request.main)
  if (request.main && dependent(request.main)) lastBrought(request.main).brings = outcome.main
  return { section, pieces, bonus: isMinor ? MINOR_BONUS : TURN_BONUS[isCrowded ? 'crowded' : 'roomy'] }
}

/** What the person wants or has chosen. A complaint or a question alone would read as if it still stood. */
function wishesIn({ statements }: Side): Piece[] {
  if (charsOf(piecesOf(statements)) > WISHING_PROMPT_CHARS) return []
  const isWish = ({ pieces, cues, isQuestion }: Statement): boolean => {
    const [{ text, block }] = pieces
    if (isQuestion || cues.has('reference') || cues.has('plain') || block?.mark || pieces.at(-1)?.brings) return false
    return (cues.has('wish') || cues.has('choice')) && subjectOf(text).size >= WISH_WORDS
  }
  return statements.filter(isWish).map(({ pieces }) => pieces[0])
}

/** The start of an outcome, if it names what it is about. */
function reportIn({ statements, main }: Side): Piece | undefined {
  if (!main?.weight || !isSpecific(main.text)) return undefined
  const start = rootOf(main)
  const cues = statements.find(({ pieces }) => pieces[0] === start)?.cues
  const leans = !cues || cues.has('verdict') || cues.has('reference') || cues.has('narration')
  return !leans && (start === main || isLeadIn(start.text)) ? start : undefined
}

function lastBrought(each: Piece): Piece {
  return each.brings ? lastBrought(each.brings) : each
}

/** Makes `anchor` a condition for showing any of the pieces. */
function hang(pieces: Piece[], anchor: Piece | undefined): void {
  const top = anchor && rootOf(anchor)
  for (const each of pieces) if (each !== top) each.needs ??= anchor
}
