// What the agent said before its closing reply, or in place of one.

import type { Piece } from '../outline.ts'
import type { Exchange } from '../session/exchange.ts'
import { isSpecific } from '../text/terms.ts'
import { announces, piecesOf, replyStatements } from './statements.ts'

/** Shorter remarks between tool calls only announce the next call, or tell of a state that did not last. */
const FINDING_CHARS = { closed: 400, interrupted: 160, running: 160 }
const WEIGHT = { closed: 0.4, interrupted: 1, running: 2 }
/** Of a turn that never closed, this many last remarks say how far it got. */
const LAST_REMARKS = 2

interface Reading {
  isLast: boolean
  weight: number
  replyChars: number
}

/** The longest remark, if it says more than the closing reply, and the last ones if there is no such reply. */
export function asidePieces({ replies, closing }: Exchange, { isLast, weight, replyChars }: Reading): Piece[] {
  const state = closing !== undefined ? 'closed' : isLast ? 'running' : 'interrupted'
  const longest = replies.reduce((best, text) => (text.length > best.length ? text : best), closing ?? '')
  const wanted = new Set(state === 'closed' ? [] : replies.slice(-LAST_REMARKS))
  if (longest !== closing && longest.length >= FINDING_CHARS[state]) wanted.add(longest)
  const statements = replies
    .filter(text => wanted.delete(text))
    .flatMap(text => replyStatements(text, replyChars / 2, weight * WEIGHT[state]))
  for (const { pieces, cues } of state === 'running' ? [] : statements) {
    if (!cues.has('narration') && !announces(pieces) && isSpecific(pieces[0].text)) continue
    for (const each of pieces) Object.assign(each, { weight: 0, bonus: 0 })
  }
  return piecesOf(statements)
}
