import type { Action } from '../../transcript/turn.ts'
import type { Cue } from '../cue-words.ts'
import { cuesIn, hasCue, isNegated } from '../cues.ts'
import { isQuestion } from '../text/sentences.ts'
import { overlap, subjectOf, substanceOf, termsOf } from '../text/terms.ts'
import { holdsBackStep, isAboutAllWork } from './instruction.ts'
import {
  clausesOf,
  contradicts,
  covers,
  demandOf,
  instructs,
  isSame,
  isWithin,
  replacedIn,
  type Stance,
  stanceOf,
} from './stance.ts'

/** More than a digest holds. It keeps the search for a withdrawn rule linear. */
const MAX_RULES = 200
/** A withdrawal of so few terms is about whatever name it has. */
const POINTED_TERMS = 3
/** A ban that the person overrides within so many turns was meant for one step. */
const OVERRIDE_TURNS = 3

interface Rule extends Stance {
  text: string
  /** The index of the exchange that stated it. */
  at: number
  /** What ends a ban that is only for a while. */
  until?: 'edit' | 'step'
}

/** The rules in force, as later sentences reverse, replace, narrow and withdraw them. In doubt a rule stays. */
export class RuleBook {
  /** Every sentence that gave a rule, also one that was withdrawn since. */
  readonly stated = new Set<string>()
  private rules: Rule[] = []
  private lastBanAt = Number.NEGATIVE_INFINITY

  standing(): string[] {
    return this.rules.map(({ text }) => text)
  }

  /** Whether the words stand in a rule already. */
  holds(words: string): boolean {
    return this.rules.some(({ text }) => text.includes(words))
  }

  /** Whether a sentence with no cue at all could still end a rule. */
  hasFreshBan(at: number): boolean {
    return at - this.lastBanAt <= OVERRIDE_TURNS
  }

  add(text: string, at: number, sentence = text): void {
    this.stated.add(sentence)
    if (this.rules.some(rule => rule.text === text)) return
    const stance = stanceOf(demandOf(text))
    const rule = { ...stance, text, at, until: stance.forbids ? endOfBan(text) : undefined }
    this.remove(old => contradicts(rule, old))
    this.rules.push(rule)
    if (rule.forbids && !hasCue('lasting', text)) this.lastBanAt = at
    // The oldest rules are the ones that nothing else would bring back, so the middle gives way.
    if (this.rules.length > MAX_RULES) this.rules.splice(MAX_RULES / 2, 1)
  }

  /** "Don't write any code" is over once the agent edits again, and "don't push yet" once it pushes. */
  noteActions(actions: Action[]): void {
    if (!this.rules.some(({ until }) => until)) return
    const done = actions.filter(({ outcome }) => outcome === 'ok')
    const hasEdited = done.some(({ verb }) => verb === 'edit')
    const steps = new Set(done.flatMap(({ verb, text }) => (verb === 'run' ? termsOf(text) : [])))
    this.remove(
      ({ until, topic }) => (until === 'edit' && hasEdited) || (until === 'step' && overlap(topic, steps) > 0),
    )
  }

  /** Applies what the sentence says about the rules. True if it ends or narrows one. */
  amend(sentence: string, at: number): boolean {
    if (this.rules.length === 0 || isQuestion(sentence)) return false
    const cues = cuesIn(sentence)
    if (cues.has('once')) return false
    const namesRule = cues.has('ruleName')
    const takesBack = cues.has('withdrawal') || (namesRule && cues.has('ending'))
    if (takesBack && this.withdraw(stanceOf(sentence), namesRule, at)) return true
    if (cues.has('permission')) return this.permit(sentence, cues, at)
    if (cues.has('replacement')) this.replace(sentence, cues)
    else if (this.hasFreshBan(at)) this.override(sentence, at)
    return false
  }

  private withdraw(said: Stance, namesRule: boolean, at: number): boolean {
    const { topic } = said
    const last = this.rules.at(-1)
    // "Scratch that" means the last rule only right after it, or when it says "rule".
    if (topic.size === 0) return this.remove(rule => rule === last && (namesRule || rule.at >= at - 1))
    const isPointed = namesRule || topic.size <= POINTED_TERMS
    return this.remove(rule => {
      const [ofRule, ofSentence] = [overlap(rule.topic, topic), overlap(topic, rule.topic)]
      const sharesName = rule.names.some(name => topic.has(name))
      if (rule.names.length > 0 && !sharesName && ofSentence < 1) return false
      return (isPointed && sharesName) || ofRule > 0.5 || (ofSentence > 0.5 && (namesRule || ofRule >= 0.25))
    })
  }

  /** "You can" lifts a ban, and "you need not" a duty. What lifts only a part of a rule stands beside it. */
  private permit(sentence: string, cues: Set<Cue>, at: number): boolean {
    const clause = clausesOf(sentence).find(each => hasCue('permission', each)) ?? sentence
    const own = stanceOf(clause)
    // In "it is not frozen, you may edit it", only the words of leave say which way it goes.
    const forbids = isNegated(clause.split(', ').find(part => hasCue('permission', part)) ?? clause)
    const said = { ...(own.topic.size > 0 ? own : stanceOf(sentence)), forbids }
    const isLimited = cues.has('exception') || hasCue('place', clause)
    // "The cart is fine" is news of the cart, and no leave to edit it.
    const isReport = hasCue('fact', clause) && !said.isAboutEditing
    const isLifted = (rule: Rule): boolean => {
      if (rule.forbids === said.forbids || !covers(said, rule) || (isReport && rule.isAboutEditing)) return false
      const isChangeOfMind = cues.has('change') && said.isAboutEditing && rule.isAboutEditing
      return isWithin(said, rule) || (isChangeOfMind && !isLimited)
    }
    if (!cues.has('exception') && this.remove(isLifted)) return true

    const isNarrowed = (rule: Rule): boolean => {
      if (cues.has('exception')) return overlap(said.topic, rule.topic) > 0 || at - rule.at <= 1
      return covers(said, rule) ? isLimited : isWithin(said, rule)
    }
    if (substanceOf(sentence) <= 1 || !this.rules.some(rule => rule.forbids !== said.forbids && isNarrowed(rule)))
      return false
    this.add(sentence, at)
    return true
  }

  /** "Use spaces instead of tabs" ends a rule that asked for tabs, not one that forbade them. */
  private replace(sentence: string, cues: Set<Cue>): void {
    const replaced = stanceOf(replacedIn(sentence) ?? '').topic
    const isGeneral = instructs(cues) || cues.has('change')
    this.remove(({ text, topic, forbids }) => {
      if (forbids || overlap(replaced, topic) <= 0.6 || overlap(topic, replaced) < 0.3) return false
      return isGeneral || overlap(subjectOf(text), subjectOf(sentence)) > 0.5
    })
  }

  /** The person asks for the very thing that they had just ruled out. */
  private override(sentence: string, at: number): void {
    const requests = clausesOf(sentence).map(stanceOf)
    const isAskedFor = (ban: Rule): boolean =>
      requests.some(asked => !asked.forbids && asked.isAboutEditing === ban.isAboutEditing && isSame(asked, ban))
    const isRecent = (rule: Rule): boolean => rule.at < at && at - rule.at <= OVERRIDE_TURNS
    this.remove(rule => rule.forbids && isRecent(rule) && isAskedFor(rule) && !hasCue('lasting', rule.text))
  }

  private remove(matches: (rule: Rule) => boolean): boolean {
    const before = this.rules.length
    this.rules = this.rules.filter(rule => !matches(rule))
    return this.rules.length < before
  }
}

function endOfBan(text: string): Rule['until'] {
  if (isAboutAllWork(text)) return 'edit'
  return holdsBackStep(text) ? 'step' : undefined
}
