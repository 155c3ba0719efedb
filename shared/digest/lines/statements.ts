// The sentences of an exchange as pieces, weighted by who said them and where.
import type { Prompt } from '../../transcript/turn.ts'
import type { Cue } from '../cue-words.ts'
import { cuesIn, isNegated } from '../cues.ts'
import { charsOf, clausePieces, type Piece, piece } from '../outline.ts'
import { splitPlan, taskIn, wordsAsked } from '../session/request.ts'
import { type Block, plainText } from '../text/markdown.ts'
import { promptSentences } from '../text/prompt-sentences.ts'
import { isStatement, type ReplySentence, replySentences, withoutLongCode } from '../text/reply-sentences.ts'
import { isLeadIn, isQuestion, shorten } from '../text/sentences.ts'
import { isSpecific, overlap, subjectOf, substanceOf } from '../text/terms.ts'

/** A sentence with its pieces. */
export interface Statement {
  pieces: [Piece, ...Piece[]]
  cues: Set<Cue>
  isQuestion: boolean
}

const QUOTE_CHARS = 140
const MAX_REQUEST_SENTENCES = 20
/** Cutting what the person said could turn it round, so only longer sentences may lose their end. */
const WHOLE_REQUEST_CHARS = 160
/** A prompt of this length weighs half. */
const LONG_PROMPT_CHARS = 2000
const MAX_REPLY_SENTENCES = 300
/** A shorter sentence may be mere courtesy. */
const SHORT_CHARS = 28
/** How far into a reply its answer is looked for. */
const LEAD_SENTENCES = 5
const ECHO_SHARE = 0.2
const ECHO_WORDS = 3
const CHECK_CHARS = 50
/** A shorter sentence that trails off only pointed at code, as in "Looking at `cart.ts`…". */
const POINTER_CHARS = 50
const TELLING: Cue[] = ['choice', 'reason']
const NEVER_FILLER: Cue[] = ['verdict', 'check', 'unsaved']
const ERROR_WORDS = ['error', 'fail', 'fatal', 'panic', 'exception', 'denied']

const WEIGHT = {
  typed: 2.3,
  wish: 1.7,
  /** What the person rules out or corrects, the agent seldom says again. */
  negation: 1.4,
  question: 0.75,
  quote: 1.2,
  reply: 1.1,
  code: 1.3,
  headline: 1.6,
  /** For a choice or a cause. */
  telling: 1.5,
  /** For the agent's questions, offers and announcements. */
  chatter: 0.05,
}

/** How fast sentences lose weight with each one before them. */
const DECAY = { prompt: 0.15, reply: 0.05 }

/** What the person asked, without the sentences that stand under Rules. */
export function promptStatements({ text, via }: Prompt, rules: Set<string>): Statement[] {
  if (via === 'plan') {
    const { title } = splitPlan(text)
    return [statement(title, cuesIn(title), WEIGHT.typed)]
  }
  const sentences = promptSentences(text)
  const own = sentences.filter(({ source }) => source !== 'pasted').slice(0, MAX_REQUEST_SENTENCES)
  const asking = own.flatMap(each => {
    const task = rules.has(each.text) ? taskIn(each.text)?.concat('…') : each.text
    return task === undefined ? [] : { ...each, text: task }
  })
  const telling = asking.filter(({ text, block }) => text.length > SHORT_CHARS || block.mark || wordsAsked(text) > 0)
  // The longer a prompt, the likelier that it passes on someone else's words.
  const weight = WEIGHT.typed / (1 + charsOf(asking) / LONG_PROMPT_CHARS)
  const typed = (telling.length > 0 ? telling : asking.slice(0, 1)).map(({ text, block }, index) =>
    typedStatement(text, block, weight / (1 + index * DECAY.prompt)),
  )
  const pasted = sentences.filter(({ source, text }) => source === 'pasted' && text.length > SHORT_CHARS)
  const error = pasted.find(({ text }) => ERROR_WORDS.some(word => text.toLowerCase().includes(word)))
  const quoted = error ?? (typed.length > 0 ? undefined : pasted[0])
  const quotes = quoted ? [quotation(quoted.text)] : []
  return withLeadInsCompleted([...typed, ...quotes])
}

function typedStatement(text: string, block: Block, weight: number): Statement {
  const cues = cuesIn(text)
  const asks = isQuestion(text)
  const wish = cues.has('wish') || cues.has('choice') ? WEIGHT.wish : 1
  const emphasis = wish * (isNegated(text) ? WEIGHT.negation : 1) * (asks ? WEIGHT.question : 1)
  const traits = { weight: weight * emphasis, block, isTyped: true }
  return { pieces: clausePieces(plainText(text), traits, WHOLE_REQUEST_CHARS), cues, isQuestion: asks }
}

/** A lead-in is never shown without the start of what it announces. That of a paste trails off. */
function withLeadInsCompleted(statements: Statement[]): Statement[] {
  statements.forEach(({ pieces }, index) => {
    const end = pieces.at(-1)
    if (!end || !isLeadIn(end.text)) return
    end.brings = statements[index + 1]?.pieces[0]
    if (!end.brings) end.text = `${end.text.slice(0, -1).trimEnd()}…`
  })
  return statements
}

/** Text that neither the person nor the agent wrote is only ever shown short and in quotation marks. */
export function quote(text: string): string {
  return `“${shorten(text, QUOTE_CHARS).replaceAll('“', '"').replaceAll('”', '"')}”`
}

/** Earlier sentences weigh more. A label weighs nothing, unless it is a statement in itself. */
export function replyStatements(reply: string, maxChars: number, weight: number): Statement[] {
  const statements = new Map<ReplySentence, Statement>()
  const sentences = excerptsOf(reply, maxChars).flatMap(replySentences).slice(0, MAX_REPLY_SENTENCES)
  for (const sentence of sentences) {
    const { text, cues, context, block } = sentence
    if (sentences.length > 1 && isFiller(sentence)) continue
    const place = WEIGHT.reply / (1 + statements.size * DECAY.reply)
    const next = statement(text, cues, weight * place * weightOf(sentence), block)
    const [first] = next.pieces
    first.needs = context && statements.get(context)?.pieces.at(context.isLabel ? -1 : 0)
    if (context?.isLabel) first.leadIn = first.needs
    statements.set(sentence, next)
  }
  return [...statements.values()]
}

export function piecesOf(statements: Statement[]): Piece[] {
  return statements.flatMap(({ pieces }) => pieces)
}

/**
 * The statement that stands for a reply: the first that names something or takes up the request. "All tests pass" and
 * "Here is what I found" answer nothing. A "Yes." or "No." before it comes along.
 */
export function leadOf(statements: Statement[], request = ''): Piece | undefined {
  const weighted = statements.filter(({ pieces }) => pieces[0].weight > 0)
  const said = weighted.filter(({ pieces }) => !announces(pieces))
  const told = said.filter(({ cues, isQuestion }) => !isQuestion && !cues.has('narration')).slice(0, LEAD_SENTENCES)
  let asked: Set<string> | undefined
  const answers = ({ pieces: [{ text }], cues }: Statement): boolean => {
    const leadsToCode = text.endsWith('…') && text.length < POINTER_CHARS
    if (leadsToCode || (cues.has('check') && text.length < CHECK_CHARS)) return false
    if (isSpecific(text)) return true
    asked ??= subjectOf(request)
    const subject = subjectOf(text)
    return subject.size >= ECHO_WORDS && overlap(subject, asked) >= ECHO_SHARE
  }
  const [opening = said[0] ?? weighted[0]] = told
  const lead = (told.find(answers) ?? opening)?.pieces[0]
  const opener = opening?.pieces[0]
  if (lead && opener && opening.cues.has('verdict') && rootOf(lead) !== rootOf(opener)) rootOf(lead).needs = opener
  return lead
}

export function announces(pieces: Piece[]): boolean {
  return isLeadIn(pieces.at(-1)?.text ?? '')
}

export function rootOf(each: Piece): Piece {
  return each.needs ? rootOf(each.needs) : each
}

function quotation(text: string): Statement {
  return { pieces: [piece(quote(text), { weight: WEIGHT.quote })], cues: new Set(), isQuestion: false }
}

function statement(text: string, cues: Set<Cue>, weight: number, block?: Block): Statement {
  return { pieces: clausePieces(text, { weight, block }), cues, isQuestion: isQuestion(text) }
}

function weightOf(sentence: ReplySentence): number {
  const { text, cues, isLabel, isHeadline, context } = sentence
  if (isLabel && !isStatement(sentence)) return 0
  if (isQuestion(text) || cues.has('narration')) return WEIGHT.chatter
  const isTelling = TELLING.some(cue => cues.has(cue) || context?.cues.has(cue))
  const emphasis = (isTelling ? WEIGHT.telling : 1) * (isHeadline ? WEIGHT.headline : 1)
  return emphasis * (text.includes('`') ? WEIGHT.code : 1)
}

/** Praise, an exclamation or an announcement that names nothing. */
function isFiller({ text, cues, isLabel, block }: ReplySentence): boolean {
  if (isLabel || NEVER_FILLER.some(cue => cues.has(cue)) || block.mark !== undefined) return false
  if (cues.has('preamble') && text.length < CHECK_CHARS && !text.includes('`')) return true
  if (isSpecific(text)) return false
  if (cues.has('courtesy') || '!！～'.includes(text.slice(-1))) return true
  return text.length <= SHORT_CHARS && substanceOf(text) === 0
}

/** A reply says most at its start, and what is left to do in its last paragraph. */
function excerptsOf(markdown: string, maxChars: number): string[] {
  const reply = withoutLongCode(markdown)
  if (reply.length <= maxChars * 1.3) return [reply]
  const lineEnd = reply.lastIndexOf('\n', maxChars)
  const head = lineEnd > maxChars / 2 ? reply.slice(0, lineEnd) : shorten(reply, Math.floor(maxChars))
  const tail = reply.slice(reply.lastIndexOf('\n\n') + 1)
  return tail.length < maxChars * 0.6 && !tail.includes('```') ? [head, tail] : [head]
}
