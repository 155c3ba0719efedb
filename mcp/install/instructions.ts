// The marked block of guidance in a host's global instruction file.
import { GUIDANCE } from '../../shared/tools/guidance.ts'
import { keepingOriginal, removalEdit } from './originals.ts'
import { editSteps, type Step } from './step.ts'
import { leftAlone, lineEnding, readText } from './text-file.ts'

const BEGIN = '<!-- offshoot:begin -->'
const END = '<!-- offshoot:end -->'
/** A marker counts only on a line of its own. */
const MARKER = /(?<=^\uFEFF?[ \t]*)<!-- offshoot:(?:begin|end) -->(?=[ \t]*$)/gm

export type InstructionsOutcome = 'created' | 'updated' | 'unchanged'

interface Span {
  start: number
  end: number
}

export function planInstructions(path: string): { outcome: InstructionsOutcome; steps: Step[] } {
  const before = readText(path)
  const text = before ?? ''
  const [first, ...repeats] = blocksIn(path, text)
  const newline = lineEnding(text)
  const block = [BEGIN, GUIDANCE, END].join('\n').replaceAll('\n', newline)
  const after = first
    ? text.slice(0, first.start) + block + without(text, repeats).slice(first.end)
    : text + gapAfter(text, newline) + block + newline
  return {
    outcome: !first ? 'created' : after === before ? 'unchanged' : 'updated',
    steps: keepingOriginal(path, !first, editSteps(path, before, after)),
  }
}

export function planInstructionsRemoval(path: string): Step[] {
  const text = readText(path) ?? ''
  const blocks = blocksIn(path, text)
  return blocks.length > 0 ? removalEdit(path, text, without(text, blocks)) : []
}

function blocksIn(path: string, text: string): Span[] {
  const markers = [...text.matchAll(MARKER)]
  const blocks: Span[] = []
  for (let index = 0; index < markers.length; index += 2) {
    const [begin, end] = markers.slice(index, index + 2)
    // With a marker lost, there is no telling where the user's own text starts.
    if (begin?.[0] !== BEGIN || end?.[0] !== END) throw leftAlone(path, `does not have ${BEGIN} and ${END} in pairs`)
    blocks.push({ start: begin.index, end: end.index + END.length })
  }
  return blocks
}

/** What sets a new block off from the text before it by a blank line. */
function gapAfter(text: string, newline: string): string {
  if (text.trim() === '') return ''
  return /[\r\n]$/.test(text) ? newline : newline + newline
}

function without(text: string, blocks: Span[]): string {
  return blocks.reduceRight((rest, { start, end }) => {
    const before = rest.slice(0, start)
    const after = rest.slice(end).replace(/^[ \t]*\r?\n/, '')
    // The blank line before the block goes too, unless it is all that parts the user's paragraphs.
    return /^(\r?\n|$)/.test(after) ? before.replace(/(?<=\n)\r?\n$/, '') + after : before + after
  }, text)
}
