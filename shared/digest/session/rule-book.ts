import { cuesIn, isNegated } from '../cues.ts'
import { isQuestion } from '../text/sentences.ts'
import { isName, overlap, subjectOf } from '../text/terms.ts'

/** More than a digest holds. It keeps the search for a withdrawn rule linear. */
const MAX_RULES = 200
const REPLACED = /(?:instead of|rather than|, not|вместо|而不是|而非) ?(.*)/i
/** A withdrawal of so few terms is about whatever name it has. */
const POINTED_TERMS = 3

interface Rule {
  text: string
  subject: Set<string>
  forbids: boolean
  /** The index of the exchange that stated it. */
  at: number
}

/** The rules in force, as later sentences reverse, replace and withdraw them. In doubt a rule stays. */
export class RuleBook {
  /** Every sentence that gave a rule, also one that was withdrawn since. */
  readonly stated = new Set<string>()
  private rules: Rule[] = []

  standing(): string[] {
    return this.rules.map(({ text }) => text)
  }

  /** Whether the words stand in a rule already. */
  holds(words: string): boolean {
    return this.rules.some(({ text }) => text.includes(words))
  }

  add(text: string, at: number, sentence = text): void {
    this.stated.add(sentence)
    if (this.rules.some(rule => rule.text === text)) return
    const rule = { text, at, subject: subjectOf(text), forbids: isNegated(text) }
    this.remove(({ subject, forbids }) => forbids !== rule.forbids && isSame(subject, rule.subject))
    this.rules.push(rule)
    // The oldest rules are the ones that nothing else would bring back, so the middle gives way.
    if (this.rules.length > MAX_RULES) this.rules.splice(MAX_RULES / 2, 1)
  }

  /** Removes what the sentence takes back. True if it does nothing else, and so is no rule itself. */
  withdraw(sentence: string, at: number): boolean {
    if (this.rules.length === 0 || isQuestion(sentence)) return false
    const cues = cuesIn(sentence)
    const replaced = cues.has('replacement') && REPLACED.exec(sentence)?.[1]
    if (replaced) this.replace(subjectOf(replaced))
    if (!cues.has('withdrawal') && !cues.has('permission')) return false

    const subject = subjectOf(sentence)
    const last = this.rules.at(-1)
    if (cues.has('withdrawal')) {
      // "Scratch that" means the last rule only right after it, or when it says "rule".
      if (subject.size === 0) return this.remove(rule => rule === last && (cues.has('ruleList') || rule.at >= at - 1))
      const isPointed = cues.has('ruleList') || subject.size <= POINTED_TERMS
      return this.remove(rule => isAbout(subject, rule.subject) || (isPointed && sharesName(subject, rule.subject)))
    }
    // "You can" lifts a ban, and "you need not" a duty: on the very same thing, or when it marks a change of mind.
    const liftsBan = !isNegated(sentence)
    const isLifted = (old: Set<string>): boolean =>
      cues.has('change') ? isAbout(subject, old) : overlap(old, subject) === 1
    return this.remove(rule => rule.forbids === liftsBan && isLifted(rule.subject))
  }

  /** "Use spaces instead of tabs" ends a rule that asked for tabs, not one that forbade them. */
  private replace(replaced: Set<string>): void {
    this.remove(
      ({ subject, forbids }) => !forbids && overlap(replaced, subject) > 0.6 && overlap(subject, replaced) >= 0.3,
    )
  }

  private remove(matches: (rule: Rule) => boolean): boolean {
    const before = this.rules.length
    this.rules = this.rules.filter(rule => !matches(rule))
    return this.rules.length < before
  }
}

function isSame(subject: Set<string>, other: Set<string>): boolean {
  return subject.size === other.size && overlap(subject, other) === 1
}

function sharesName(subject: Set<string>, rule: Set<string>): boolean {
  return [...rule].some(term => isName(term) && subject.has(term))
}

function isAbout(subject: Set<string>, rule: Set<string>): boolean {
  if ([...rule].some(isName) && !sharesName(subject, rule)) return false
  return overlap(rule, subject) > 0.5 || (overlap(subject, rule) >= 0.5 && overlap(rule, subject) >= 0.25)
}
