import { isName, isUnspaced, subjectOf, termsOfToken, tokensOf } from '../text/terms.ts'

export interface Term {
  /** How many texts use it. */
  uses: number
  /** The number of the last of them. */
  lastUse: number
  /** The sides of the chat that use it, as bits. */
  sides: number
  /** How specific it is. */
  weight: number
  /** The digest already shows it. */
  isShown: boolean
}

const NAME_WEIGHT = 3
const PAIR_WEIGHT = 0.4
const SHORT_WORD_WEIGHT = 0.3
/** A factor for a term by how many texts use it. */
const BY_USES = [0, 1, 1.4, 1.6]
const MOST_USED = 1.7
const PERSON = 1
const AGENT = 2
/** What both the person and the agent speak of is what the session is about. */
const SHARED_FACTOR = 1.7
/** A whole hash or UUID is a name that nobody needs to read. */
const HASH_CHARS = 36
const MAX_CLOSENESS = 1.5

/**
 * How much each term matters, from how the session itself uses it. It needs no list of common words: a term counts
 * only the first time that it is shown, and those are shown at once.
 */
export class Vocabulary {
  private readonly terms = new Map<string, Term>()
  private readonly byToken = new Map<string, Term[]>()
  private texts = 0

  /** Counts a text in, and returns its distinct terms. */
  count(text: string, isTyped = false): Term[] {
    const use = ++this.texts
    const side = isTyped ? PERSON : AGENT
    const own: Term[] = []
    // This loop sees every word of the session, and a cold engine runs an index faster than an iterator.
    const tokens = tokensOf(text)
    for (let at = 0; at < tokens.length; at++) {
      const terms = this.termsFor(tokens[at] ?? '')
      for (let index = 0; index < terms.length; index++) {
        const term = terms[index]
        if (!term || term.lastUse === use) continue
        term.lastUse = use
        term.uses++
        term.sides |= side
        own.push(term)
      }
    }
    return own
  }

  /** How much a text is about the goal, from 0 up. The rarer the terms that it shares with the goal, the surer. */
  closenessTo(goal: string): (terms: Term[]) => number {
    const rarity = new Map<Term, number>()
    for (const text of subjectOf(goal)) {
      const term = this.terms.get(text)
      if (term) rarity.set(term, Math.min(1, specificity(text)) * (1 - Math.log(term.uses) / Math.log(this.texts + 1)))
    }
    const total = (terms: Term[]): number => terms.reduce((sum, term) => sum + (rarity.get(term) ?? 0), 0)
    return terms => Math.min(MAX_CLOSENESS, total(terms))
  }

  private termsFor(token: string): Term[] {
    const known = this.byToken.get(token)
    if (known) return known
    const terms = termsOfToken(token).map(text => {
      const term = this.terms.get(text) ?? { uses: 0, lastUse: 0, sides: 0, weight: specificity(text), isShown: false }
      this.terms.set(text, term)
      return term
    })
    this.byToken.set(token, terms)
    return terms
  }
}

/** What showing these terms would add. Those that the session comes back to matter more. */
export function freshWorth(terms: Term[]): number {
  return terms.reduce((worth, term) => (term.isShown ? worth : worth + worthOf(term)), 0)
}

function worthOf({ weight, uses, sides }: Term): number {
  return weight * (BY_USES[uses] ?? MOST_USED) * (sides === (PERSON | AGENT) ? SHARED_FACTOR : 1)
}

function specificity(term: string): number {
  if (isUnspaced(term)) return PAIR_WEIGHT
  if (term.length >= HASH_CHARS && !term.includes('_') && !term.includes('.')) return 1
  if (isName(term)) return NAME_WEIGHT
  return term.length < 4 ? SHORT_WORD_WEIGHT : 1
}
