// How the chosen pieces are written out: a bullet for each line, with lists and later paragraphs indented under it.
import type { Digest } from '../digest.ts'
import type { Line, Piece } from '../outline.ts'
import { type Block, isNumbered } from '../text/markdown.ts'
import { isLeadIn, spaceAfter } from '../text/sentences.ts'
import { SECTIONS, type Wording } from '../wording.ts'

export const ARROW = '→ '
const BULLET = '- '
const INDENT = '  '
const COLON = /: |：./
const CUT = '…'
/** A row of this length ends at the next paragraph or arrow, and one twice as long at the next sentence. */
const ROW_CHARS = 160
/** Headings start with an emoji, so a row that did could pass for one. */
export const EMOJI_START = /^[\u2300-\u27bf\ud800-\udbff]/

export function writeSections(lines: Line[], chosen: Set<Piece>, wording: Wording): Digest['sections'] {
  const sections: Digest['sections'] = {}
  for (const section of SECTIONS) {
    const written = lines.filter(line => line.section === section).map(line => writeLine(line, chosen, wording))
    if (written.some(Boolean)) sections[section] = written.filter(Boolean)
  }
  return sections
}

export function writeLine(line: Line, chosen: Set<Piece>, wording: Wording): string {
  const shown = line.pieces.filter(each => chosen.has(each))
  if (shown.length === 0) return ''
  const start = BULLET + (line.label ? wording.labels[line.label] : '')
  if (line.isList) return start + shown.map(({ text }) => text).join(', ')
  if (shown[0]?.joint === undefined) return writeSentences(start, shown, line.pieces)
  return shown.reduce((written, { joint, text }) => written + joint + text, shown[0].joint ? start.trimEnd() : start)
}

function writeSentences(start: string, shown: Piece[], offered: Piece[]): string {
  const itemCounts = countItems(shown)
  const rows: string[] = []
  let row = start
  const endRow = (): void => {
    rows.push(row.trimEnd())
    row = INDENT
  }
  shown.forEach((piece, index) => {
    const { text, block } = piece
    const previous = shown[index - 1]
    const next = shown[index + 1]
    const items = (block?.list && itemCounts.get(block.list)) ?? 0
    if (previous && piece.isOutcome && !previous.isOutcome) {
      if (rows.length > 0 || row.length > ROW_CHARS) endRow()
      row += row === INDENT ? ARROW : ` ${ARROW}`
    } else if (previous && piece !== previous.rest) {
      if (startsRow(previous, piece, row.length)) endRow()
      else row += previous.rest ? ' ' : (spaceAfter(previous.text) ?? ' ')
    }
    const mark = block === previous?.block ? undefined : block?.mark
    // A lone item follows its lead-in on the same row, and keeps only a number.
    if (mark && items > 1 && row !== INDENT && row !== BULLET) endRow()
    if (block?.mark && row === INDENT) row += mark ?? INDENT
    else if (mark && isNumbered(block)) row += mark.trimStart()
    const skipsTyped = piece.isTyped && next?.isTyped && offered[offered.indexOf(piece) + 1] !== next
    row += trailsOff(piece, next) ? text.slice(0, -1) + CUT : text + omissionAfter(piece, next, items, skipsTyped)
  })
  return [...rows, row].join('\n')
}

/** A lead-in that is shown for its own sake, without what it announces. */
function trailsOff(piece: Piece, next: Piece | undefined): boolean {
  return piece.weight > 0 && !piece.brings && next?.leadIn !== piece && isLeadIn(piece.text)
}

/** Marks a sentence that lost its end, a gap in the person's words, and steps or a promised list that lost an item. */
function omissionAfter(piece: Piece, next: Piece | undefined, shownItems: number, skipsTyped = false): string {
  const { text, rest, block } = piece
  if (rest) return next === rest ? '' : CUT
  if (text.endsWith(CUT) || text.endsWith('...')) return ''
  if (skipsTyped) return (spaceAfter(text) ?? ' ') + CUT
  if (!block?.list || next?.block?.list === block.list) return ''
  return (block.isAnnounced || isNumbered(block)) && shownItems < block.list.length ? ` ${CUT}` : ''
}

/** How many items of each list are shown. */
function countItems(shown: Piece[]): Map<Block[], number> {
  const counts = new Map<Block[], number>()
  shown.forEach(({ block }, index) => {
    if (block?.list && block !== shown[index - 1]?.block) counts.set(block.list, (counts.get(block.list) ?? 0) + 1)
  })
  return counts
}

function startsRow(previous: Piece, piece: Piece, rowChars: number): boolean {
  const isNewBlock = piece.block !== previous.block
  const isUnpunctuated = !previous.rest && spaceAfter(previous.text) === undefined
  if (EMOJI_START.test(piece.text) && !(isNewBlock && piece.block?.mark)) return false
  if (trailsOff(previous, piece)) return true
  // One colon after another is hard to follow.
  if (isLeadIn(previous.text)) return isNewBlock && (isLeadIn(piece.text) || COLON.test(previous.text))
  if (!isNewBlock) return isUnpunctuated || rowChars > 2 * ROW_CHARS
  const bordersList = piece.block?.mark !== undefined || previous.block?.mark !== undefined
  return isUnpunctuated || bordersList || isLeadIn(piece.text) || rowChars > ROW_CHARS
}
