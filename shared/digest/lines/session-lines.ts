// Chooses which exchanges of a session are read closely, so that the work is bounded by the budget, not by the log.

import type { Line } from '../outline.ts'
import { type Exchange, isWork } from '../session/exchange.ts'
import { isSave } from '../session/steps.ts'
import { isQuestion } from '../text/sentences.ts'
import { subjectOf } from '../text/terms.ts'
import { requestStatus } from './status-lines.ts'
import { type Role, turnLines, type Voice } from './turn-lines.ts'

/** Which exchanges have a part of their own. */
export interface Cast {
  first?: Exchange
  latest?: Exchange
  concluding: Exchange[]
}

/** Hardly a line of Done is shorter, and a request or an outcome seldom needs more. */
const MIN_LINE_CHARS = 50
const SIDE_CHARS = 80
/** How many exchanges are read for each one that can be shown. */
const CHOICE_FACTOR = 1.7
const MEASURED_EXCHANGES = 30
/** About what a request and its outcome take, with their share of the other sections. */
const PAIR_CHARS = 250
/** How many characters of replies are read for each one that can be shown. */
const READING_FACTOR = 2
const MIN_READING_CHARS = 6000
const MIN_REPLY_CHARS = 280
const CONCLUSION_CHARS = 2500
/** How much less the oldest reply weighs than the newest. */
const AGE_DISCOUNT = 0.65
/** A report of work is still true later on. The answer to a question has mostly served its purpose. */
const REPLY_WEIGHT = { report: 1.15, remark: 0.87, answer: 0.62 }
const PROMISING_CHARS = 300

export function sessionLines(exchanges: Exchange[], cast: Cast, voice: Voice, maxChars: number, goal?: string): Line[] {
  const indexes = sample(exchanges, sampleSize(exchanges, maxChars), goal)
  for (const exchange of [cast.first, cast.latest, ...cast.concluding])
    if (exchange) indexes.add(exchanges.indexOf(exchange))
  const share = (Math.max(MIN_READING_CHARS, maxChars) * READING_FACTOR) / indexes.size
  const isCrowded = exchanges.length * PAIR_CHARS > maxChars
  const inOrder = [...indexes].sort((a, b) => a - b)
  return inOrder.flatMap((turn, rank) => {
    const exchange = exchanges[turn]
    if (!exchange) return []
    const isLast = turn === exchanges.length - 1
    const concludes = cast.concluding.includes(exchange)
    const age = 1 - (rank + 1) / indexes.size
    const weight = (1 - AGE_DISCOUNT * age) * REPLY_WEIGHT[concludes ? 'report' : kindOfReply(exchange)]
    const replyChars = Math.max(share, concludes || isLast ? CONCLUSION_CHARS : MIN_REPLY_CHARS)
    const isSavedSince = concludes && exchanges.slice(turn + 1).some(({ actions }) => actions.some(isSave))
    const label = goalLabel(exchange, cast, exchanges)
    const role = { goal: label, concludes, isLast, isSavedSince, isCrowded, weight, replyChars }
    const lines = turnLines(exchange, role, voice)
    for (const line of lines) line.turn = turn
    return lines
  })
}

function kindOfReply(exchange: Exchange): keyof typeof REPLY_WEIGHT {
  if (isWork(exchange)) return 'report'
  return isQuestion(exchange.prompts.at(-1)?.text.trimEnd() ?? '') ? 'answer' : 'remark'
}

function goalLabel(exchange: Exchange, { first, latest }: Cast, exchanges: Exchange[]): Role['goal'] {
  if (exchange !== latest) return exchange === first ? 'beginning' : undefined
  return requestStatus(exchanges.slice(exchanges.lastIndexOf(exchange)))
}

function sampleSize(exchanges: Exchange[], maxChars: number): number {
  const measured = exchanges.slice(-MEASURED_EXCHANGES)
  const sides = measured.flatMap(({ prompts, closing = '' }) => [prompts[0]?.text ?? '', closing])
  const lineChars = sides.reduce((chars, side) => chars + Math.min(side.length, SIDE_CHARS), 0) / (measured.length || 1)
  return Math.ceil(maxChars / Math.max(MIN_LINE_CHARS, lineChars / CHOICE_FACTOR))
}

/** All exchanges, or else the newest, those that speak of the goal, and an even spread of the rest. */
function sample(exchanges: Exchange[], size: number, goal: string | undefined): Set<number> {
  if (exchanges.length <= size) return new Set(exchanges.keys())
  const half = Math.ceil(size / 2)
  const older = exchanges.length - half
  const newest = Array.from({ length: half }, (_, offset) => older + offset)
  const spread = Array.from({ length: half }, (_, stretch) => {
    let best = Math.floor((stretch * older) / half)
    for (let index = best; index < ((stretch + 1) * older) / half; index++) {
      if (promise(exchanges[index]) > promise(exchanges[best])) best = index
    }
    return best
  })
  return new Set([...newest, ...spread, ...(goal ? closestTo(goal, exchanges, half) : [])])
}

/** A cheap guess at what an exchange offers: the person said much, or something that called for no work. */
function promise(exchange: Exchange | undefined): number {
  const said = Math.min(exchange?.prompts[0]?.text.length ?? 0, PROMISING_CHARS)
  return exchange?.actions.length === 0 ? said * 3 : said
}

/** The exchanges that hold the goal's rarest terms. */
function closestTo(goal: string, exchanges: Exchange[], size: number): number[] {
  const holders = [...subjectOf(goal)].slice(0, 12).map(term => {
    const pattern = new RegExp(term.replaceAll('.', '\\.'), 'i')
    return exchanges.flatMap(({ prompts, closing = '' }, index) =>
      pattern.test(closing) || prompts.some(({ text }) => pattern.test(text)) ? [index] : [],
    )
  })
  return holders
    .sort((a, b) => a.length - b.length)
    .flatMap(indexes => indexes.slice(-size).reverse())
    .slice(0, size)
}
