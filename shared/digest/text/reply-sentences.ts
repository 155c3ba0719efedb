// Turns a reply's Markdown into plain sentences that remember what they lean on.
import type { Cue } from '../cue-words.ts'
import { cuesIn } from '../cues.ts'
import { type Block, Blocks, isFence, type MarkdownLine, plainText, readLine } from './markdown.ts'
import { isLeadIn, isQuestion, spaceAfter, splitSentences } from './sentences.ts'
import { isSpecific, subjectOf } from './terms.ts'

export interface ReplySentence {
  text: string
  cues: Set<Cue>
  block: Block
  /** The heading, lead-in or earlier sentence without which this one would mislead. */
  context?: ReplySentence
  /** A heading or lead-in. */
  isLabel: boolean
  /** The agent set it in bold, or went on to enlarge on it. */
  isHeadline: boolean
}

interface ProseLine extends MarkdownLine {
  /** A heading that is only a line in bold. */
  isBold?: boolean
  /** The first words that it had in bold. */
  stressed?: string
}

const INLINE_CODE_CHARS = 140
const INLINE_CODE_LINES = 3
const BOLD_HEADING_CHARS = 70
const SUBHEADING_CHARS = 14
/** A lead-in of fewer words says nothing without its code. */
const CLAUSE_WORDS = 5
const STATEMENT_CHARS = 40
const SMALL_WORD_CHARS = 4
const QUESTION_WORDS = 3
const NEXT_CELL = ' — '
const LOWER_START = /^[a-z](?=[a-z']* )/
const CODE_SPAN = /`[^`]*`/g
const COURTESY_END = /^[^`]{2,30}?(?: [-—–] |[—，]+|, )/

export function replySentences(reply: string): ReplySentence[] {
  const sentences: ReplySentence[] = []
  const blocks = new Blocks()
  let section: ReplySentence | undefined
  let heading: ReplySentence | undefined
  let leadIn: ReplySentence | undefined
  let hasList = false
  let parentItem: ReplySentence | undefined
  for (const line of proseLines(reply)) {
    const { kind, text, isNested, stressed } = line
    if (kind === 'heading') {
      const label = sentence(spaceAfter(text) === undefined && !isQuestion(text) ? `${text}:` : text, blocks.next(line))
      // Further down, even "Changes" is needed to part its list from the one before.
      heading = label.cues.has('preamble') && !hasList ? undefined : Object.assign(label, { isLabel: true })
      leadIn = parentItem = undefined
      // A bold "Pros:" would pass for part of the section before, if its own were left out.
      if (!line.isBold) section = heading
      else if (text.length <= SUBHEADING_CHARS) label.context = section
      if (heading) sentences.push(heading)
      continue
    }
    if (!isNested) parentItem = undefined
    if (kind === 'prose' && !isNested && sentences.at(-1) !== leadIn) leadIn = undefined
    hasList ||= kind === 'item'
    const context = parentItem ?? leadIn ?? heading
    const own = lineSentences(text, blocks.next(line, context !== heading && context?.isLabel), context)
    const [first] = own
    const bold = stressed && own.find(each => each.text.includes(stressed))
    if (bold) bold.isHeadline = true
    // As in "or restart it", an item can lean on the one before.
    if (first?.cues.has('reference') && first.block.list && sentences.at(-1)?.block.list === first.block.list)
      first.context = sentences.at(-1)
    const last = own.at(-1)
    if (last?.isLabel && isIdle(last)) own.pop()
    else if (last?.isLabel && kind === 'prose') leadIn = last
    else if (kind === 'item' && !isNested) parentItem = last?.isLabel ? last : first
    sentences.push(...own)
  }
  for (const { context } of sentences) if (context) context.isHeadline = true
  return sentences
}

/** A lead-in that only announces. One that offers a choice is needed to understand its list. */
function isIdle({ cues }: ReplySentence): boolean {
  return (cues.has('preamble') || cues.has('narration')) && !cues.has('offer')
}

/** Empties the blocks of code that would not be shown, so that a reply's length is that of its prose. */
export function withoutLongCode(reply: string): string {
  const parts = reply.split('\n```')
  return parts.map((part, index) => (index % 2 === 1 && part.length > 2 * INLINE_CODE_CHARS ? '' : part)).join('\n```')
}

/** An item's first sentence names its subject, so the others lean on it. */
function lineSentences(line: string, block: Block, context: ReplySentence | undefined): ReplySentence[] {
  const sentences: ReplySentence[] = []
  for (const text of splitSentences(line)) {
    const next = sentence(text, block)
    const subject = block.mark === undefined ? undefined : sentences[0]
    // A question to the person stands on its own, whatever heading came last.
    const asks = next.cues.has('offer') || (isQuestion(text) && subjectOf(text).size >= QUESTION_WORDS)
    if (block.mark === undefined && asks) next.context = undefined
    else next.context = (next.cues.has('reference') ? sentences.at(-1) : subject) ?? context
    sentences.push(next)
  }
  return sentences
}

/** "Good question — it retries twice" starts after the dash. */
function sentence(text: string, block: Block): ReplySentence {
  const cues = cuesIn(text.includes('`') ? text.replace(CODE_SPAN, 'x') : text)
  const rest = cues.has('courtesy') ? text.replace(COURTESY_END, '') : text
  if (rest && rest !== text)
    return sentence(
      rest.replace(LOWER_START, letter => letter.toUpperCase()),
      block,
    )
  return { text, cues, block, context: undefined, isLabel: isLeadIn(text), isHeadline: false }
}

/** Blocks of code go, except a short one that ends a sentence. A table's rows become list items. */
function proseLines(reply: string): ProseLine[] {
  const lines: ProseLine[] = []
  let code: string[] | undefined
  for (const untrimmed of reply.split('\n')) {
    const line = untrimmed.trim()
    if (isFence(line)) {
      if (code) closeBlock(lines, code)
      code = code ? undefined : []
    } else if (code) code.push(line)
    else if (line.startsWith('|') && line.includes('---')) closeTableHead(lines)
    else if (line.startsWith('|')) lines.push(readLine(`- ${tableRow(plainText(line))}`))
    else if (line && !line.startsWith('---')) {
      const read: ProseLine = readLine(line.startsWith('>') ? `- ${line.slice(1)}` : untrimmed)
      read.isBold =
        line.length < BOLD_HEADING_CHARS && line.startsWith('**') && line.indexOf('**', 2) >= line.length - 3
      if (read.isBold) read.kind = 'heading'
      else if (line.includes('**')) read.stressed = line.split('**', 2)[1]
      read.text = plainText(read.text).trim()
      lines.push(read)
    }
  }
  return lines
}

/** A lead-in takes in its code, or else stays only if it is a sentence without it. */
function closeBlock(lines: MarkdownLine[], code: string[]): void {
  const leadIn = lines.at(-1)
  if (!leadIn || leadIn.kind === 'heading' || !isLeadIn(leadIn.text)) return
  const whole = code.join('')
  if (whole && code.length <= INLINE_CODE_LINES && whole.length <= INLINE_CODE_CHARS && !/[`{]/.test(whole)) {
    leadIn.text += `${spaceAfter(leadIn.text)}\`${code.filter(Boolean).join('`, `')}\``
    return
  }
  const sentences = splitSentences(leadIn.text.slice(0, -1))
  const last = sentences.pop() ?? ''
  const saysEnough = subjectOf(last).size >= CLAUSE_WORDS || (lines.length === 1 && isSpecific(last))
  const standsAlone = saysEnough && subjectOf(last.slice(last.lastIndexOf(' '))).size > 0
  leadIn.text = [...sentences, ...(standsAlone ? [`${last}…`] : [])].join(' ')
}

/** Whether a heading or lead-in says something without what it announces. One that ends on "is" or "with" does not. */
export function isStatement({ text, cues }: ReplySentence): boolean {
  const isTableHead = text.indexOf(NEXT_CELL) !== text.lastIndexOf(NEXT_CELL)
  if (isTableHead || cues.has('promise') || text.length < STATEMENT_CHARS) return false
  const lastWord = text.slice(text.lastIndexOf(' ') + 1, -1)
  return lastWord.length > SMALL_WORD_CHARS || isSpecific(lastWord)
}

/** Two columns explain themselves. Of more, the names lead in to the rows. */
function closeTableHead(lines: MarkdownLine[]): void {
  const head = lines.pop()?.text
  if (head?.includes(NEXT_CELL)) lines.push(readLine(`${head.replace(': ', NEXT_CELL)}:`))
}

function tableRow(line: string): string {
  const cells = line.split('|').map(cell => cell.trim())
  const isRowNumber = (cell: string, index: number): boolean => index === 1 && (cell === '#' || Number(cell) < 100)
  const [first = '', ...rest] = cells.filter((cell, index) => cell && !isRowNumber(cell, index))
  return rest.length > 0 ? `${first}: ${rest.join(NEXT_CELL)}` : first
}
