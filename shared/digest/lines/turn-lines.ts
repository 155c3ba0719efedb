// What one exchange can add to a digest: "request → outcome", decisions, and the conclusion if it is the latest.
import type { Line, Piece } from '../outline.ts'
import { type Exchange, isGreeting, isWork } from '../session/exchange.ts'
import { wordsAsked } from '../session/request.ts'
import { isAcknowledged } from '../session/rules.ts'
import { isLeadIn, isQuestion, shorten } from '../text/sentences.ts'
import { subjectOf } from '../text/terms.ts'
import type { Wording } from '../wording.ts'
import { doneLine, goalLine, placeholder, progressLine, type Side } from './account.ts'
import { asidePieces } from './asides.ts'
import { conclusionLines } from './conclusion.ts'
import { answerLines, isChoice, planLines, takeDecisions } from './decisions.ts'
import { leadOf, promptStatements, replyStatements, type Statement } from './statements.ts'

/** An exchange's part in the whole. */
export interface Role {
  /** Its request stands under Goal, with this label. */
  goal?: 'beginning' | 'request' | 'unfinished' | 'answered'
  /** Its reply is part of the latest conclusion. */
  concludes: boolean
  isLast: boolean
  /** It concludes, and a later turn committed or pushed. */
  isSavedSince: boolean
  isCrowded: boolean
  /** What its replies weigh, and how much of them is read. */
  weight: number
  replyChars: number
}

export interface Voice {
  wording: Wording
  /** Sentences that are, or were, rules. */
  rules: Set<string>
  /** A summary reports outcomes and repeats no prompt. */
  showsRequests: boolean
}

const BARE_REPLY_CHARS = 120
const MAX_PROMPTS = 20
const REMINDER_CHARS = 80
/** What the person adds while the agent works is usually a correction. */
const CORRECTION_BONUS = 8
const NOTHING: Side = { statements: [] }

export function turnLines(exchange: Exchange, role: Role, voice: Voice): Line[] {
  const { closing } = exchange
  const { isCrowded } = role
  const asking = requestStatements(exchange, voice.rules)
  const isMute = isGreeting(exchange) || isAcknowledged(exchange) || (asking.length === 0 && isBareReply(exchange))
  const reply = closing && !isMute ? replyStatements(closing, role.replyChars, role.weight) : []
  const asides = isMute || (closing !== undefined && !voice.showsRequests) ? [] : asidePieces(exchange, role)
  const section = !role.goal && !role.concludes && isChoice(exchange, asking, reply) ? 'decisions' : 'done'
  const lines = [...(voice.showsRequests ? planLines(exchange) : []), ...answerLines(exchange), ...takeDecisions(reply)]
  const whole: Side = { statements: asking, main: askOf(asking) }
  const asked = whole.main?.text ?? ''
  const isChore = !role.goal && asked !== '' && wordsAsked(asked) === 0
  if (role.goal) lines.push(goalLine(whole, role.goal))
  const request = isChore && isAssent(whole) ? NOTHING : retold(whole, role, voice.wording)

  if (role.isLast && closing === undefined) {
    if (exchange.prompts.length === 0) return [...lines, { section: 'conclusion', pieces: asides }]
    const assent = asides.length === 0 ? whole : placeholder(voice.wording.soFar)
    return [...lines, progressLine(request === NOTHING ? assent : request, asides)]
  }
  const lead = leadOf(reply, asked)
  const concluded = role.concludes ? conclusionLines(reply, lead, role) : []
  const onlyAsks = concluded.length > 0 && concluded.every(line => line.section === 'open')
  lines.push(...concluded)
  const isSmallTalk = request === NOTHING && isBareReply(exchange) && reply.at(-1)?.isQuestion
  const isToldElsewhere = role.concludes && (isChore || asked.startsWith('/') || role.goal === 'unfinished')
  if (isSmallTalk || isToldElsewhere || onlyAsks) return lines

  if (isChore && whole.main) whole.main.weight = 0
  const shown = voice.showsRequests ? request : NOTHING
  const isTold = lead !== undefined && !role.concludes
  const mark = shown.main && !isChore ? placeholder(markOf(exchange, role, voice.wording)) : NOTHING
  const outcome = isTold ? { statements: reply, main: lead } : mark
  const isMinor = isChore || !isTold
  const account = { request: shown, outcome, asides, isCrowded, isReport: isWork(exchange), isMinor }
  return [...lines, doneLine(account, section, voice.wording)]
}

/** Without a mark in place of its outcome, a request would look as if nothing had come of it. */
function markOf({ closing }: Exchange, { concludes }: Role, wording: Wording): string {
  if (concludes) return wording.seeConclusion
  return closing === undefined ? wording.interrupted : wording.answered
}

/** Of a request that Goal shows, just enough to know it again. */
function retold(request: Side, { goal }: Role, wording: Wording): Side {
  if (!request.main) return NOTHING
  const { text, rest } = request.main
  if (goal === 'beginning') return placeholder(wording.firstRequest)
  if (goal) return placeholder(shorten(text + (rest?.text ?? ''), REMINDER_CHARS))
  return request
}

/** "yes" and "2" mean nothing without their question. */
function isAssent({ statements, main }: Side): boolean {
  return statements.length === 1 && subjectOf(main?.text ?? '').size === 0
}

/** After a prompt of nothing but rules, it can only repeat them. */
function isBareReply({ prompts, actions, closing = '' }: Exchange): boolean {
  return prompts.length > 0 && actions.length === 0 && closing.length <= BARE_REPLY_CHARS
}

function requestStatements({ prompts }: Exchange, rules: Set<string>): Statement[] {
  const said = prompts.filter(({ via, text }, at) => via !== 'answer' && text !== prompts[at - 1]?.text)
  const telling = said.length > 1 ? said.filter(({ text }) => wordsAsked(text) > 0) : said
  const byPrompt = (telling.length > 0 ? telling : said)
    .slice(0, MAX_PROMPTS)
    .map(prompt => promptStatements(prompt, rules))
  for (const [first] of byPrompt.slice(1)) if (first) first.pieces[0].bonus += CORRECTION_BONUS
  return byPrompt.flat()
}

/** The first sentence with enough to say, or else a question. */
function askOf(request: Statement[]): Piece | undefined {
  const firsts = request.slice(0, 3).map(({ pieces }) => pieces[0])
  const isTelling = ({ text, needs }: Piece): boolean =>
    !needs && !isLeadIn(text) && !text.startsWith('“') && wordsAsked(text) > 2
  if (firsts.length < 2) return firsts[0]
  return firsts.find(isTelling) ?? firsts.find(({ text, needs }) => !needs && isQuestion(text)) ?? firsts[0]
}
