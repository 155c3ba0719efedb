import type { Action, Entry, Handoff, Prompt, Turn } from '../../transcript/turn.ts'
import { hasCue } from '../cues.ts'
import type { Language } from '../digest.ts'
import { isLeadIn, isQuestion } from '../text/sentences.ts'
import { subjectOf, substanceOf } from '../text/terms.ts'
import { languageOf, WORDING } from '../wording.ts'
import { carriedBy } from './inheritance.ts'

const GREETING_CHARS = 300
const POSTSCRIPT_CHARS = 400
const RESUMPTION_CHARS = 40
const ANSWER_WORDS = 4
const LANGUAGE_SAMPLE = 12
const RESENT_PREFIX_CHARS = 30

/** A turn, sorted into what was asked, done and said. */
export interface Exchange {
  prompts: Prompt[]
  handoffs: Handoff[]
  /** Lines that the person wrote into a handoff's sections. They stay there, but may be rules. */
  amendments?: string
  actions: Action[]
  replies: string[]
  /** The reply that ended the turn. One that was cut short or is still running has none. */
  closing?: string
}

/**
 * A turn that got no response at all is read together with the next, which usually resends or completes it. So is one
 * that was interrupted and then told to continue.
 */
export function toExchanges(turns: Turn[]): Exchange[] {
  const exchanges: Exchange[] = []
  for (const { entries } of turns) {
    const previous = exchanges.at(-1)
    const exchange = previous && (isUnheard(previous) || resumes(previous, entries)) ? previous : emptyExchange()
    if (exchange !== previous) exchanges.push(exchange)
    for (const entry of entries) {
      if (entry.kind === 'action') {
        exchange.actions = appended(exchange.actions, entry)
        // Ticking off a todo after the answer does not reopen the turn, nor does a command of the person's.
        if (entry.verb !== 'todo' && !entry.isTyped) exchange.closing = undefined
      } else if (entry.kind === 'handoff') exchange.handoffs = appended(exchange.handoffs, entry)
      else if (entry.text.trim() === '') continue
      else if (entry.kind === 'reply') {
        exchange.replies = appended(exchange.replies, entry.text)
        exchange.closing = closingAfter(exchange.closing, entry.text)
      } else addPrompt(exchange, entry)
    }
  }
  if (isLastThanks(exchanges)) exchanges.pop()
  return exchanges.filter(exchange => !isIdle(exchange))
}

/** A short word on background work adds to the answer before it. A lead-in to nothing was cut off. */
function closingAfter(answer: string | undefined, reply: string): string | undefined {
  if (isLeadIn(reply.trimEnd()) && reply.length < GREETING_CHARS) return answer
  const isPostscript = answer !== undefined && reply.length < Math.min(POSTSCRIPT_CHARS, answer.length / 2)
  return isPostscript ? `${answer}\n\n${reply}` : reply
}

function addPrompt(exchange: Exchange, sent: Prompt): void {
  const isEdit = sent.via === 'mid-turn' && exchange.handoffs.length > 0 && isUnheard(exchange)
  const prompt = isEdit ? withoutAmendments(exchange, sent) : sent
  if (!prompt.text) return
  if (isResent(exchange, prompt)) exchange.prompts.pop()
  exchange.prompts = appended(exchange.prompts, prompt)
  exchange.closing = undefined
}

/** The store repeats as a prompt what the person added to a draft. What no section carries on is a request. */
function withoutAmendments(exchange: Exchange, prompt: Prompt): Prompt {
  const isCarried = carriedBy(exchange.handoffs)
  const lines = prompt.text.split('\n')
  exchange.amendments = lines.filter(isCarried).join('\n')
  return {
    ...prompt,
    via: 'typed',
    text: lines
      .filter(line => !isCarried(line))
      .join('\n')
      .trim(),
  }
}

function emptyExchange(): Exchange {
  return { prompts: [], handoffs: [], actions: [], amendments: undefined, replies: [], closing: undefined }
}

/** Most lists hold one item, and pushing onto an empty array reserves room for seventeen. */
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item]
  list.push(item)
  return list
}

function isUnheard(exchange: Exchange): boolean {
  return exchange.actions.length === 0 && exchange.replies.length === 0
}

function resumes({ closing }: Exchange, [first]: Entry[]): boolean {
  if (closing !== undefined || first?.kind !== 'prompt') return false
  return first.text.length <= RESUMPTION_CHARS && hasCue('resumption', first.text)
}

function isResent(exchange: Exchange, prompt: Prompt): boolean {
  const previous = exchange.prompts.at(-1)?.text
  if (!previous || !isUnheard(exchange)) return false
  const start = previous.slice(0, Math.max(RESENT_PREFIX_CHARS, previous.length * 0.4))
  return prompt.text.startsWith(start)
}

/** Thanks that got no reply leave nothing in progress. */
function isLastThanks(exchanges: Exchange[]): boolean {
  const last = exchanges.at(-1)
  if (!last || exchanges.length === 1 || !isUnheard(last) || last.handoffs.length > 0) return false
  return last.prompts.every(({ text }) => hasCue('thanks', text) && subjectOf(text).size === 0)
}

function isIdle(exchange: Exchange): boolean {
  return isUnheard(exchange) && exchange.prompts.length === 0 && exchange.handoffs.length === 0
}

/** Whether the agent changed or committed something, so that its reply reports work and does not just discuss it. */
export function isWork({ actions }: Exchange): boolean {
  return actions.some(
    ({ verb, outcome, paths, excerpt }) =>
      outcome === 'ok' && (verb === 'edit' || (verb === 'run' && Boolean(paths ?? excerpt))),
  )
}

/** The agent only said that it has read a digest or a summary. To a digest with a goal, it may have answered. */
export function isGreeting({ prompts, handoffs, actions, closing = '' }: Exchange): boolean {
  if (handoffs.length === 0 || prompts.length > 0 || actions.length > 0 || closing.length >= GREETING_CHARS)
    return false
  const hasGoal = handoffs.some(({ text }) =>
    Object.values(WORDING).some(({ labels }) => text.includes(`- ${labels.goal}`)),
  )
  return !hasGoal || isQuestion(closing) || hasCue('acknowledgement', closing) || substanceOf(closing) < ANSWER_WORDS
}

/** A model's own handover note, given where a host has no log: one reply and nothing else. */
export function handoverNote(exchanges: Exchange[]): string | undefined {
  const [only] = exchanges
  if (!only || exchanges.length > 1) return undefined
  return only.prompts.length + only.handoffs.length + only.actions.length === 0 ? only.replies.join('\n') : undefined
}

/** From the latest prompts and replies, and from the last line of a handoff, which Offshoot wrote. */
export function languageOfChat(exchanges: Exchange[], otherTexts: string[]): Language {
  const recent = exchanges.slice(-LANGUAGE_SAMPLE)
  const prompts = recent.flatMap(({ prompts }) =>
    prompts.filter(({ via }) => via === 'typed' || via === 'command').map(({ text }) => text),
  )
  const handoffs = recent.flatMap(({ handoffs }) => handoffs.map(({ text }) => text.slice(text.lastIndexOf('\n') + 1)))
  const replies = recent.flatMap(exchange => (isGreeting(exchange) ? [] : (exchange.closing ?? [])))
  return languageOf([...prompts, ...handoffs, ...replies, ...otherTexts.slice(-LANGUAGE_SAMPLE)])
}
