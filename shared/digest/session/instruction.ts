// Tells a standing rule from an instruction for one request, and both from other sentences.
import { cuesIn, hasCue } from '../cues.ts'
import { isLeadIn, isQuestion } from '../text/sentences.ts'
import { subjectOf, termsWithout } from '../text/terms.ts'
import { demandOf, instructs, stanceOf } from './stance.ts'

export const RULE_CHARS = 500
/** Deep in a longer sentence, a "don't" just describes. */
const PLAIN_RULE_CHARS = 160
const OPENING_CHARS = 70
const QUOTED = /"[^"]*"|`[^`]*`|“[^”]*”|\([^()]*\?\)/g
/** Stands for quoted words or a question in brackets, which give no cue. */
const NAME = 'x1'

/** In doubt, an instruction is a rule. */
export function isRule(sentence: string): boolean {
  if (sentence.length > RULE_CHARS || isLeadIn(sentence)) return false
  const said = sentence.replace(QUOTED, NAME)
  const cues = cuesIn(said)
  const asks = (isQuestion(sentence) || cues.has('question')) && !(cues.has('polite') && cues.has('lasting'))
  if (!instructs(cues) || asks || subjectOf(said).size === 0) return false
  // Someone who types no commas may have run several sentences together.
  const isLong = said.length > PLAIN_RULE_CHARS && said.includes(',')
  if (isLong && !instructs(cuesIn(said.slice(0, OPENING_CHARS)))) return false
  return !isForOneRequest(said) && !isAboutAllWork(said) && !putsOffStep(said)
}

/** It says so, asks for words in place of edits, or is only about an "it" that it does not name. */
export function isForOneRequest(sentence: string): boolean {
  const cues = cuesIn(sentence)
  if (cues.has('lasting')) return false
  if (cues.has('once')) return true
  const demand = demandOf(sentence)
  if (cues.has('talk') && stanceOf(demand).isAboutEditing) return true
  return hasCue('pointer', demand) && !hasCue('fact', demand) && subjectOf(demand).size <= 1
}

/** "Don't push yet" holds only until the agent does. */
export function putsOffStep(sentence: string): boolean {
  return hasCue('hold', sentence) && isAboutSteps(sentence)
}

/** So does "Write the plan, but don't commit", where the step belongs to a task. */
export function holdsBackStep(sentence: string): boolean {
  return putsOffStep(sentence) || (!sentence.startsWith(demandOf(sentence)) && isAboutSteps(sentence))
}

function isAboutSteps(sentence: string): boolean {
  if (hasCue('lasting', sentence)) return false
  return termsWithout(['grammar', 'filler', 'edits', 'work', 'steps'], demandOf(sentence)).length === 0
}

/** "Don't change any code" cannot hold for long in a coding session. */
export function isAboutAllWork(sentence: string): boolean {
  if (hasCue('lasting', sentence)) return false
  return termsWithout(['grammar', 'filler', 'edits', 'work'], demandOf(sentence.replace(QUOTED, NAME))).length === 0
}
