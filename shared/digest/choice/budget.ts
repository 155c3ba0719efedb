import type { SectionName } from '../digest.ts'
import { charsOf, type Line, type Piece } from '../outline.ts'
import type { Wording } from '../wording.ts'
import { writeLine } from './layout.ts'
import type { Term } from './vocabulary.ts'

export interface Candidate {
  piece: Piece
  line: Line
  terms: Term[]
  /** The most that it can still be worth. */
  worth: number
  /** The same for each character of its group, until more of its line is shown and the group may be shorter. */
  ceiling: number
}

/** Counts the characters of what is chosen, by writing out each line as it grows. */
export class Budget {
  readonly chosen = new Set<Piece>()
  private readonly wordings = new Set<string>()
  private readonly lineChars = new Map<Line, number>()
  private readonly sections = new Set<SectionName>()

  constructor(
    public left: number,
    private readonly candidates: Map<Piece, Candidate>,
    private readonly wording: Wording,
  ) {}

  /** The piece and all that must be shown with it, as far as they are not yet chosen. */
  groupOf(piece: Piece | undefined, group: Piece[] = []): Piece[] {
    if (!piece || this.chosen.has(piece) || group.includes(piece) || !this.candidates.has(piece)) return group
    group.push(piece)
    return this.groupOf(piece.brings, this.groupOf(piece.needs, group))
  }

  shows(line: Line): boolean {
    return this.lineChars.has(line)
  }

  repeats(piece: Piece): boolean {
    return this.wordings.has(withoutNumbers(piece))
  }

  termsOf(piece: Piece): Term[] {
    return this.candidates.get(piece)?.terms ?? []
  }

  /** Takes the candidate's group, if that leaves at least `floor` characters. */
  takeAbove(floor: number, { piece, line }: Candidate): boolean {
    const group = this.groupOf(piece)
    if (group.length === 0) return true
    if (this.left - charsOf(group) < floor) return false
    for (const each of group) this.chosen.add(each)
    const chars = `\n${writeLine(line, this.chosen, this.wording)}`.length
    const heading = this.sections.has(line.section) ? '' : `\n\n${this.wording.headings[line.section]}`
    const price = chars - (this.lineChars.get(line) ?? 0) + heading.length
    if (this.left - price < floor) {
      for (const each of group) this.chosen.delete(each)
      return false
    }
    this.left -= price
    this.lineChars.set(line, chars)
    this.sections.add(line.section)
    for (const each of group) {
      if (line.bonus !== undefined && each.weight > 0) this.wordings.add(withoutNumbers(each))
      for (const term of this.termsOf(each)) term.isShown = true
    }
    for (const each of line.pieces) {
      const neighbour = this.candidates.get(each)
      if (neighbour) neighbour.ceiling = neighbour.worth / each.text.length
    }
    return true
  }
}

function withoutNumbers({ text }: Piece): string {
  return text.replace(/\d+/g, '')
}
