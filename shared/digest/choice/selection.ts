// Spends the budget: first on the claims, then on whatever adds the most new matter for its length.

import { type Claim, charsOf, type Line, type Piece } from '../outline.ts'
import type { Wording } from '../wording.ts'
import { Budget, type Candidate } from './budget.ts'
import { freshWorth, type Term, Vocabulary } from './vocabulary.ts'

/** In the order in which they are served. */
const SHARES: [Claim, number][] = [
  ['goal', 0.5],
  ['progress', 0.25],
  ['rule', 0.55],
  ['handover', 0.9],
  ['files', 0.45],
  ['conclusion', 0.2],
  ['error', 0.2],
  ['note', 0.3],
  ['open', 0.15],
  ['goalDetail', 0.1],
  ['state', 0.1],
]
/** Kept back for names that no chosen sentence has. */
const KEY_TERMS_SHARE = 0.05
/** Each pass takes what is worth at least the bar for each character. The bar then drops by this factor. */
const BAR_STEP = 0.8
const HIGHEST_BAR = 2.5
/** Below this a sentence only repeats or pads: the digest ends short instead. */
const LOWEST_BAR = 0.005
/** For a turn that opens as one that is already told, but for its numbers, or that ends as one. */
const REPEAT_FACTOR = 0.3
/** A sentence makes about one point, so twice the new terms are not worth twice as much. */
const DIMINISHING_POWER = 0.75
const TERMS_FACTOR = 1.9
/** With this many terms and no new one, a sentence has been said already, whatever its bonus. */
const SAID_TERMS = 6
const GOAL_FACTOR = 3
const GOAL_BONUS = 30
/** Added to every length, so that scraps do not win over sentences. */
const READING_CHARS = 16

export function select(lines: Line[], maxChars: number, wording: Wording, goal?: string): Set<Piece> {
  const byPiece = toCandidates(lines, goal)
  const candidates = [...byPiece.values()]
  const budget = new Budget(maxChars, byPiece, wording)
  const claimants = candidates.filter(({ piece }) => piece.claim).sort((a, b) => b.piece.weight - a.piece.weight)
  const claiming = (claim: Claim): Candidate[] => claimants.filter(({ piece }) => piece.claim === claim)
  for (const [claim, share] of SHARES) {
    const floor = Math.max(0, budget.left - share * maxChars)
    for (const claimant of claiming(claim)) budget.takeAbove(floor, claimant)
  }
  const keyTerms = claiming('term')
  const rivals = candidates.filter(
    ({ piece }) => (piece.weight + piece.bonus > 0 || piece.brings) && piece.claim !== 'term',
  )
  // Of equals, the later turn goes first.
  rivals.sort((a, b) => (b.line.turn ?? -1) - (a.line.turn ?? -1))
  const passedOver = compete(rivals, budget, keyTerms.length > 0 ? maxChars * KEY_TERMS_SHARE : 0)
  for (const keyTerm of keyTerms) if (freshWorth(keyTerm.terms) > 0) budget.takeAbove(0, keyTerm)
  compete(passedOver, budget, 0)
  return budget.chosen
}

/** Returns those that were not taken but might still fit. */
function compete(candidates: Candidate[], budget: Budget, floor: number): Candidate[] {
  let waiting = candidates
  for (let bar = HIGHEST_BAR; bar > LOWEST_BAR && budget.left - floor > READING_CHARS; bar *= BAR_STEP) {
    waiting = waiting.filter(candidate => {
      if (candidate.piece.text.length > budget.left) return false
      if (candidate.ceiling < bar) return true
      const chars = charsOf(budget.groupOf(candidate.piece)) + READING_CHARS
      // Worth only falls, so the last one found is enough to turn most down.
      if (candidate.worth / chars >= bar) candidate.worth = worthOf(candidate, budget)
      candidate.ceiling = candidate.worth / chars
      return candidate.ceiling < bar || !budget.takeAbove(floor, candidate)
    })
  }
  return waiting
}

/** The goal itself has shown its own terms, so what is about it needs a bonus as well. */
function favour(piece: Piece, closeness: number): void {
  piece.weight *= 1 + GOAL_FACTOR * closeness
  piece.bonus += GOAL_BONUS * closeness
}

function worthOf({ piece, line, terms }: Candidate, budget: Budget): number {
  const { brings } = piece
  if (isSaid(piece, terms)) return 0
  const brought = brings ? budget.termsOf(brings) : []
  const worth = ownWorth(piece, terms) + (brings ? ownWorth(brings, brought) : 0)
  if (line.bonus === undefined || budget.shows(line)) return worth
  const isRepeat = budget.repeats(piece) || (brings && isSaid(brings, brought))
  return isRepeat ? worth * REPEAT_FACTOR : worth + line.bonus
}

function ownWorth({ weight, bonus }: Piece, terms: Term[]): number {
  return weight * TERMS_FACTOR * freshWorth(terms) ** DIMINISHING_POWER + bonus
}

/** Placeholders and claims are there for their place, not for their terms. */
function isSaid({ weight, claim }: Piece, terms: Term[]): boolean {
  return weight > 0 && !claim && terms.length >= SAID_TERMS && terms.every(({ isShown }) => isShown)
}

function toCandidates(lines: Line[], goal: string | undefined): Map<Piece, Candidate> {
  const vocabulary = new Vocabulary()
  const byPiece = new Map<Piece, Candidate>()
  for (const line of lines) {
    for (const piece of line.pieces) {
      const terms = vocabulary.count(piece.text, piece.isTyped)
      byPiece.set(piece, { piece, line, terms, worth: Infinity, ceiling: Infinity })
    }
  }
  if (!goal) return byPiece
  const closeness = vocabulary.closenessTo(goal)
  for (const { piece, terms } of byPiece.values()) if (piece.weight > 0) favour(piece, closeness(terms))
  return byPiece
}
