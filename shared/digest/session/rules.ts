// The person's standing instructions: from what they typed, and from the Rules of a digest that they sent.

import { screenFor } from '../cue-screen.ts'
import { cuesIn, hasCue } from '../cues.ts'
import { type PromptSentence, promptSentences } from '../text/prompt-sentences.ts'
import { isQuestion } from '../text/sentences.ts'
import { overlap, subjectOf } from '../text/terms.ts'
import type { Exchange } from './exchange.ts'
import { readSections } from './inheritance.ts'
import { isForOneRequest, isRule, putsOffStep, RULE_CHARS } from './instruction.ts'
import { RuleBook } from './rule-book.ts'
import { clausesOf, instructs } from './stance.ts'

export interface Rules {
  /** Oldest first. */
  standing: string[]
  /** Every sentence that was a rule once, so that a withdrawn one comes back under no other heading. */
  stated: Set<string>
}

const LEAD_IN_CHARS = 60
const BARE_REPLY_CHARS = 16
const FOREIGN_WORDS = 5
const ACKNOWLEDGEMENT_CHARS = 200
/** In a session of more turns, only text that may hold a cue is read closely. */
const SCREENED_FROM = 100
const BEFORE_SESSION = Number.NEGATIVE_INFINITY

export function findRules(exchanges: Exchange[]): Rules {
  const book = new RuleBook()
  const mayInstruct = exchanges.length > SCREENED_FROM ? screen() : () => true
  exchanges.forEach((exchange, at) => {
    if (exchange.handoffs.length > 0) readHandoffs(exchange, at, book)
    const acknowledged = isAcknowledged(exchange)
    const isReadWhole = acknowledged || book.hasFreshBan(at)
    for (const { text, via } of exchange.prompts) {
      if (via === 'plan' || !(isReadWhole || mayInstruct(text))) continue
      const own = promptSentences(text).filter(({ source }) => source === 'own')
      const telling = isReadWhole ? own : own.filter(({ text, leadIn }) => leadIn || mayInstruct(text))
      readSentences(telling, acknowledged, at, book)
    }
    book.noteActions(exchange.actions)
  })
  return { standing: book.standing(), stated: book.stated }
}

/** A test that fails only for text which can neither give a rule nor end one. */
function screen(): (text: string) => boolean {
  const givesOrEnds = screenFor(['rule', 'lasting', 'ruleList', 'withdrawal', 'ruleName', 'permission', 'replacement'])
  const isUniversal = screenFor(['universal'])
  const isDuty = screenFor(['duty'])
  return text => givesOrEnds(text) || (isUniversal(text) && isDuty(text))
}

/** A statement that the agent took on board without doing anything: a rule, whatever its words or language. */
export function isAcknowledged({ prompts, actions, closing }: Exchange): boolean {
  const prompt = prompts[0]?.text
  if (!prompt || !closing || actions.length > 0 || closing.length > ACKNOWLEDGEMENT_CHARS) return false
  if (prompts.length > 1 || prompt.length > RULE_CHARS || isQuestion(prompt) || isQuestion(closing)) return false
  if (hasCue('acknowledgement', closing)) return true
  const isBareAssent = hasCue('assent', closing) && subjectOf(closing).size === 0
  if (isBareAssent) return hasCue('limit', prompt)
  if (closing.length > BARE_REPLY_CHARS || hasCue('thanks', prompt) || subjectOf(closing).size === 0) return false
  // A word or two that echo nothing of a sentence in no known language.
  const words = prompt.split(' ').filter(word => word.length > 1)
  if (words.length < FOREIGN_WORDS || overlap(subjectOf(closing), subjectOf(prompt)) > 0) return false
  return words.filter(word => subjectOf(word).size === 0).length * (FOREIGN_WORDS + 1) <= words.length
}

function readHandoffs({ handoffs, amendments = '' }: Exchange, at: number, book: RuleBook): void {
  for (const { form, text } of handoffs) {
    if (form === 'digest') for (const rule of readSections(text).rules ?? []) book.add(rule, BEFORE_SESSION)
  }
  for (const { text } of promptSentences(amendments)) if (isRule(text) && !book.holds(text)) book.add(text, at)
}

function readSentences(own: PromptSentence[], acknowledged: boolean, at: number, book: RuleBook): void {
  const isAllRule = acknowledged && !own.some(ruleIn)
  for (const sentence of own) {
    const { text } = sentence
    // "Forget the tabs, always use spaces" withdraws one rule and gives another.
    if (book.amend(text, at) && !clausesOf(text).slice(1).some(isRule)) continue
    const rule = isAllRule && isWorthKeeping(text) ? text : ruleIn(sentence)
    if (rule !== undefined) book.add(rule, at, text)
  }
}

function isWorthKeeping(acknowledged: string): boolean {
  return (subjectOf(acknowledged).size > 1 || putsOffStep(acknowledged)) && !isForOneRequest(acknowledged)
}

/** An item of a list is a rule under "Constraints:", and together with its lead-in under "Never:". */
function ruleIn({ text, leadIn }: PromptSentence): string | undefined {
  if (isRule(text)) return text
  if (!leadIn || leadIn.length > LEAD_IN_CHARS || text.length > RULE_CHARS || isQuestion(text)) return undefined
  if (hasCue('ruleList', leadIn)) return text
  return instructs(cuesIn(leadIn)) ? `${leadIn} ${text}` : undefined
}
