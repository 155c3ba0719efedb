import { estimateTokens } from '../../base/text.ts'
import type { Action } from '../../transcript/turn.ts'
import type { Line, Piece } from '../outline.ts'
import { type Exchange, isGreeting } from '../session/exchange.ts'
import { wordsAsked } from '../session/request.ts'
import { isAcknowledged } from '../session/rules.ts'
import { isNumbered } from '../text/markdown.ts'
import { isSpecific, substanceOf } from '../text/terms.ts'
import { rootOf, type Statement } from './statements.ts'

const SEARCHED_EXCHANGES = 20
const MAX_EXCHANGES = 3
const TELLING_TOKENS = 150
/** A report of edits that says this much replaces the proposal that led to them. */
const REPORT_WORDS = 10
const FACTOR = 1.7
/** For the first sentence. It falls off for those after it. */
const BONUS = 16
const DECAY = 0.6
const OPEN_BONUS = 10

interface Place {
  isLast: boolean
  isSavedSince: boolean
}

/** The last reply that says something, and any "Committed as …" after it. "You are welcome" concludes nothing. */
export function findConcluding(exchanges: Exchange[]): Exchange[] {
  const concluding: Exchange[] = []
  for (const exchange of exchanges.slice(-SEARCHED_EXCHANGES).reverse()) {
    const { prompts, actions, closing } = exchange
    if (closing === undefined || isGreeting(exchange) || isAcknowledged(exchange)) continue
    const choreWords = actions.length > 0 ? 1 : 0
    const isTelling =
      estimateTokens(closing) > TELLING_TOKENS ||
      prompts.length === 0 ||
      (actions.some(isEdit) && substanceOf(closing) > REPORT_WORDS) ||
      prompts.some(({ text }) => wordsAsked(text) > choreWords)
    // Of several chores, such as commits, only the last is still the state.
    const isNews = concluding.length === 0 ? actions.length > 0 || substanceOf(closing) > 4 : actions.some(isEdit)
    if (isTelling || isNews) concluding.unshift(exchange)
    if (isTelling || concluding.length === MAX_EXCHANGES) break
  }
  return concluding
}

function isEdit({ verb }: Action): boolean {
  return verb === 'edit'
}

/** What the session's very last reply asks, or says is left, goes under Open. */
export function conclusionLines(outcome: Statement[], lead: Piece | undefined, place: Place): Line[] {
  const { isLast } = place
  if (lead) lead.claim = 'conclusion'
  const onlyAsks = outcome.some(({ pieces, isQuestion }) => isQuestion && pieces[0] === lead)
  const answer = lead && !onlyAsks ? rootOf(lead) : undefined
  const lines: Line[] = []
  const byRoot = new Map<Piece, Line>()
  const standing = outcome.filter(statement => statement.pieces[0] === lead || !isOutdated(statement, place))
  standing.forEach((statement, index) => {
    const { pieces, cues, isQuestion } = statement
    const root = rootOf(pieces[0])
    const isLeft = isLast && (isQuestion || cues.has('open') || cues.has('offer')) && root !== answer
    const line = byRoot.get(root) ?? lineFor(root, isLeft ? 'open' : 'conclusion', lines)
    byRoot.set(root, line)
    line.pieces.push(...pieces)
    for (const each of pieces) each.weight *= FACTOR
    // Half a question would hide one of its options.
    for (const each of line.section === 'open' ? pieces : [pieces[0]]) each.bonus += bonusOf(statement, line, index)
    if ((line.section === 'open' || cues.has('open')) && pieces[0].weight > 0 && isSpecific(pieces[0].text))
      pieces[0].claim ??= 'open'
  })
  return lines
}

/** What an earlier reply asked has been answered, and what it left uncommitted may have been committed. */
function isOutdated({ pieces, cues, isQuestion }: Statement, { isLast, isSavedSince }: Place): boolean {
  return (isQuestion && !isLast) || (isSavedSince && cues.has('unsaved') && pieces.length === 1)
}

/** The sentences of a paragraph, and numbered steps, share a line. A heading or lead-in keeps its own. */
function lineFor(root: Piece, section: Line['section'], lines: Line[]): Line {
  const previous = lines.at(-1)
  const before = previous?.pieces[0]
  const isSameBlock =
    before?.block === root.block || (isNumbered(root.block) && before?.block?.list === root.block?.list)
  if (previous?.section === section && isSameBlock && before?.weight) return previous
  const line = { section, pieces: [] }
  lines.push(line)
  return line
}

function bonusOf({ pieces, cues, isQuestion }: Statement, { section }: Line, index: number): number {
  if (pieces[0].weight === 0) return 0
  if (section === 'open') return OPEN_BONUS
  return isQuestion || cues.has('narration') ? 0 : BONUS / (1 + index * DECAY)
}
