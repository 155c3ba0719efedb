// What the person asked for in an exchange, and whether it amounts to a goal.
import type { Prompt } from '../../transcript/turn.ts'
import { hasCue } from '../cues.ts'
import { readLine } from '../text/markdown.ts'
import { promptSentences } from '../text/prompt-sentences.ts'
import { isQuestion } from '../text/sentences.ts'
import { overlap, subjectOf, substanceOf } from '../text/terms.ts'
import type { Exchange } from './exchange.ts'
import { isRule } from './instruction.ts'
import { isAcknowledged } from './rules.ts'
import { onlySaves } from './steps.ts'

const SMALL_TALK_CHARS = 32
const SMALL_TALK_WORDS = 3
const COURTESY_CHARS = 80
const TWO_WORDS_BYTES = 12
const CHORE_WORDS = 5
const REQUEST_WORDS = 2
const CLAUSE_START = /(?=[,;，；]| and | but )/

/** The first real request. One word, as in "Refactor", will do only where nothing says more. */
export function findRequest(exchanges: Exchange[]): Exchange | undefined {
  const isClear = (exchange: Exchange): boolean =>
    asks(exchange, REQUEST_WORDS) || (hasPaste(exchange) && asks(exchange, 1))
  const clear = exchanges.find(exchange => isClear(exchange) && !isSmallTalk(exchange) && !isChore(exchange))
  return clear ?? exchanges.find(exchange => asks(exchange, 1))
}

/** A session may open with a command such as `/review 167`, where one word is enough. */
export function findBeginning(exchanges: Exchange[]): Exchange | undefined {
  const [opening] = exchanges
  const isCommand = opening?.prompts[0]?.via === 'command' && asks(opening, 1)
  return isCommand && !isChore(opening) ? opening : findRequest(exchanges)
}

/** Not thanks, assent, a chore such as "commit", a bare command, a rule or a paste. */
function asks(exchange: Exchange, words: number): boolean {
  return requestOf(exchange).some(sentence => wordsAsked(sentence) >= words) && !isAcknowledged(exchange)
}

/** "Summarise this" asks enough when the text comes with it. */
function hasPaste({ prompts }: Exchange): boolean {
  return prompts.some(({ text }) => text.includes('\n') && promptSentences(text).some(({ source }) => source !== 'own'))
}

/** It led to no tool, and the reply only returns thanks, is as short, or takes up neither of its two words. */
function isSmallTalk({ prompts, actions, closing }: Exchange): boolean {
  const said = prompts.map(({ text }) => text).join(' ')
  if (actions.length > 0 || closing === undefined) return false
  if (closing.length <= COURTESY_CHARS && hasCue('welcome', closing)) return true
  if (said.split(' ').length > SMALL_TALK_WORDS) return false
  if (said.length + closing.length <= SMALL_TALK_CHARS) return true
  if (Buffer.byteLength(said) > TWO_WORDS_BYTES || isQuestion(said) || isQuestion(closing)) return false
  return overlap(subjectOf(said), subjectOf(closing)) === 0
}

/** In whatever words it was asked for, the agent only saved the work. */
function isChore(exchange: Exchange): boolean {
  return onlySaves(exchange.actions) && substanceOf(requestOf(exchange).join(' ')) <= CHORE_WORDS
}

export function requestOf({ prompts }: Exchange): string[] {
  return prompts.filter(({ via }) => via === 'typed' || via === 'command' || via === 'plan').flatMap(askingSentences)
}

/** The name of a slash command, or a path alone, says nothing of what is wanted. */
export function wordsAsked(sentence: string): number {
  const isBare = sentence.startsWith('/') || (!sentence.includes(' ') && sentence.includes('/'))
  return substanceOf(isBare ? sentence.slice(`${sentence} `.indexOf(' ')) : sentence)
}

/** The request in a rule such as "Fix the parser, but don't touch the lexer". */
export function taskIn(rule: string): string | undefined {
  const clauses = rule.split(CLAUSE_START)
  const task = clauses.slice(0, Math.max(0, clauses.findIndex(isRule))).join('')
  return substanceOf(task) >= REQUEST_WORDS ? task : undefined
}

export function splitPlan(plan: string): { title: string; body: string } {
  const lines = plan.split('\n')
  const at = Math.max(
    0,
    lines.findIndex(line => line.trim() !== '' && !line.trim().endsWith(':')),
  )
  return { title: readLine(lines[at] ?? '').text, body: lines.slice(at + 1).join('\n') }
}

function askingSentences({ text, via }: Prompt): string[] {
  if (via === 'plan') return [splitPlan(text).title]
  const typed = promptSentences(text).filter(({ source }) => source !== 'pasted')
  return typed.flatMap(({ text }) => (isRule(text) ? (taskIn(text) ?? []) : text))
}
