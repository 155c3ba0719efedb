// What a typed sentence is for or against.
import { type Cue, RIVALS } from '../cue-words.ts'
import { cuesIn, entriesOf, hasCue, isNegated, OTHER_SCRIPT } from '../cues.ts'
import { isName, overlap, subjectOf, termsOf, termsWithout } from '../text/terms.ts'

export interface Stance {
  /** Without the words for editing, so that "touch the cart" and "change the cart" agree. */
  topic: Set<string>
  /** The identifiers in the topic, and the Latin words in a sentence of another script. */
  names: string[]
  isAboutEditing: boolean
  forbids: boolean
}

const CLAUSE_START = /(?=[,;:.] |[，；。、]|(?<![,;]) (?:but|because|since|so|until|if|[-—]) )|(?<= yet)(?= )/
const REPLACED = /(?:instead of|rather than|, not |вместо|而不是|而非|，不要?用)(.*)/i

let rivals: string[][] | undefined

export function instructs(cues: Set<Cue>): boolean {
  return cues.has('rule') || cues.has('lasting') || (cues.has('universal') && cues.has('duty'))
}

export function stanceOf(text: string): Stance {
  // "The no-mocks rule" is about mocks.
  const terms = termsWithout(['grammar', 'filler', 'edits'], text.replaceAll(' no-', ' '))
  const topic = new Set(terms)
  const isLatinName = (term: string): boolean => OTHER_SCRIPT.test(text) && !OTHER_SCRIPT.test(term)
  const names = terms.filter(term => isName(term) || isLatinName(term))
  return { topic, names, isAboutEditing: subjectOf(text).size > topic.size, forbids: isNegated(text) }
}

/** The part of a sentence that instructs, without the reasons and requests around it or what it replaces. */
export function demandOf(sentence: string): string {
  const clauses = clausesOf(sentence.replace(REPLACED, ''))
  // A bare ", always" at the end speaks for the whole sentence.
  const demands = clauses.filter(clause => instructs(cuesIn(clause)) && !isBare(clause))
  return (demands.length > 0 ? demands : clauses).join('')
}

function isBare(clause: string): boolean {
  return hasCue('lasting', clause) && subjectOf(clause).size === 0
}

/** What follows "instead of". */
export function replacedIn(sentence: string): string | undefined {
  return REPLACED.exec(sentence)?.[1]
}

/** A clause about "it" stays with the statement that says what "it" is. */
export function clausesOf(sentence: string): string[] {
  const clauses: string[] = []
  for (const clause of sentence.split(CLAUSE_START)) {
    const previous = clauses.at(-1)
    if (previous && hasCue('pointer', clause) && hasCue('fact', previous)) clauses[clauses.length - 1] += clause
    else clauses.push(clause)
  }
  return clauses
}

export function isSame(said: Stance, rule: Stance): boolean {
  return said.topic.size === rule.topic.size && isWithin(said, rule)
}

/** It reverses the older rule, or differs from it only in a choice such as tabs or spaces. */
export function contradicts(rule: Stance, old: Stance): boolean {
  if (rule.forbids !== old.forbids) return isSame(rule, old)
  if (rule.forbids || rule.topic.size !== old.topic.size || isWithin(rule, old)) return false
  rivals ??= entriesOf(RIVALS).map(termsOf)
  const choices = rivals.filter(terms => terms.some(term => old.topic.has(term))).flat()
  return [...rule.topic].every(term => old.topic.has(term) || choices.includes(term))
}

/** It has all the rule's names, or else most of its terms. */
export function covers({ topic }: Stance, rule: Stance): boolean {
  return rule.names.length > 0 ? rule.names.every(name => topic.has(name)) : overlap(rule.topic, topic) > 0.5
}

/** It speaks of nothing that the rule does not. */
export function isWithin({ topic }: Stance, rule: Stance): boolean {
  return overlap(topic, rule.topic) === 1
}
