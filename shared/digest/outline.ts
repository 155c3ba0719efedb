// Everything that a digest could say, before the budget decides.
import type { Digest, SectionName } from './digest.ts'
import type { Block } from './text/markdown.ts'
import { safeLine } from './text/safe-text.ts'
import { shorten, splitClauses } from './text/sentences.ts'
import { type Label, SECTIONS, type Wording } from './wording.ts'

/** What is served before all else competes, each up to its share of the budget. */
export type Claim =
  | 'goal'
  | 'progress'
  | 'rule'
  | 'handover'
  | 'files'
  | 'conclusion'
  | 'error'
  | 'note'
  | 'open'
  | 'goalDetail'
  | 'state'
  | 'term'

/** A sentence, a clause of a long one, or an item of a list. */
export interface Piece {
  text: string
  /** Multiplies the worth of the terms that it would add. */
  weight: number
  /** Its worth even when it adds no new term. */
  bonus: number
  claim?: Claim
  /** It is shown only together with this piece, which stands on the same line. */
  needs?: Piece
  /** A piece that needs it and always comes with it: an outcome, or what a lead-in announces. */
  brings?: Piece
  /** The heading or lead-in that announces it. */
  leadIn?: Piece
  /** The clause that carries its sentence on. */
  rest?: Piece
  /** The paragraph or list item that it comes from. */
  block?: Block
  /** The spacing or new row that stood before it, in a line that is carried on as it was. */
  joint?: string
  /** It stands after the arrow of "request → outcome". */
  isOutcome?: boolean
  /** These are the person's words. */
  isTyped?: boolean
}

export type Traits = Partial<Omit<Piece, 'text' | 'rest' | 'leadIn'>>

export interface Line {
  section: SectionName
  label?: Label
  pieces: Piece[]
  /** Its pieces are names, not sentences. */
  isList?: boolean
  /** The index of the exchange that it tells of. */
  turn?: number
  /** What it is worth to show anything of it. */
  bonus?: number
}

const WHOLE_CHARS = 100
const SENTENCE_CHARS = 420
const WHOLE_SENTENCE_BONUS = 2

export function piece(text: string, traits: Traits = {}): Piece {
  const { weight = 1, bonus = 0, claim, needs, block, joint, isOutcome, isTyped } = traits
  return {
    text: safeLine(text),
    weight,
    bonus,
    claim,
    needs,
    brings: undefined,
    leadIn: undefined,
    rest: undefined,
    block,
    joint,
    isOutcome,
    isTyped,
  }
}

/** A sentence as a chain of clauses, so that a tight budget can take just its start. */
export function clausePieces(sentence: string, traits: Traits, wholeChars = WHOLE_CHARS): [Piece, ...Piece[]] {
  const first = piece(shorten(sentence, SENTENCE_CHARS), traits)
  const [head = '', ...tails] = first.text.length > wholeChars ? splitClauses(first.text) : [first.text]
  first.text = head
  let previous = first
  const rest = tails.map(text => {
    previous.rest = { ...first, text, bonus: WHOLE_SENTENCE_BONUS, claim: undefined, needs: previous, rest: undefined }
    previous = previous.rest
    return previous
  })
  return [first, ...rest]
}

export function charsOf(parts: { text: string }[]): number {
  return parts.reduce((chars, { text }) => chars + text.length, 0)
}

export function joinSections(sections: Digest['sections'], wording: Wording): string {
  const filled = SECTIONS.filter(section => sections[section])
  return filled.map(section => [wording.headings[section], ...(sections[section] ?? [])].join('\n')).join('\n\n')
}
