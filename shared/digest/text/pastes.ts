// Tells the person's own lines in a prompt from what they pasted into it.
import { announcesRules, cuesIn, hasCue } from '../cues.ts'
import { startsLog } from './machine-lines.ts'
import { isFence, type MarkdownLine, readLine } from './markdown.ts'
import { isLeadIn } from './sentences.ts'

/** `edge` borders on a paste: it may be the request, but it is never trusted as a rule. */
export type Source = 'own' | 'edge' | 'pasted'

const PARAGRAPH_CHARS = 500
/** A first line this short can introduce a paste without a colon. */
const OPENING_CHARS = 60
/** Of a prompt too long to have been typed, at most this many first lines were. */
const TYPED_LINES = 6

/** A log ends with its paragraph, code with its fence, and a document with the prompt. */
export function sourcesOf(lines: string[], isLong: boolean): Source[] {
  const prose = new Prose(lines, isLong)
  let inFence = false
  let inLog = false
  return lines.map((line, index) => {
    if (isFence(line)) inFence = !inFence
    inLog = line !== '' && !isFence(line) && (inLog || startsLog(lines, index))
    if (!inFence && !inLog && !isFence(line)) return prose.sourceOf(line, index)
    prose.announced = undefined
    const isLastWord = inLog && !inFence && index === lines.length - 1 && line.endsWith('?')
    return isLastWord ? 'edge' : 'pasted'
  })
}

/** Follows the lines outside code and logs, to find where a pasted document begins. */
class Prose {
  /** What a lead-in has promised. Under "How about this logic:", a list may well be the person's own. */
  announced?: 'paste' | 'pasteOrList'
  private inDocument: boolean
  /** Its headings are the person's own. */
  private isBrief = false
  /** Where a short last paragraph starts, which may ask something about the document. */
  private readonly postscript: number

  constructor(
    private readonly lines: string[],
    private readonly isLong: boolean,
  ) {
    this.inDocument = isLong && (lines[0] ?? '').length > PARAGRAPH_CHARS
    const lastParagraph = lines.lastIndexOf('') + 1
    const isShort = lastParagraph > 0 && lines.slice(lastParagraph).join('').length <= PARAGRAPH_CHARS
    this.postscript = isShort ? lastParagraph : lines.length
  }

  sourceOf(line: string, index: number): Source {
    const read = readLine(line)
    const source = this.inDocument ? undefined : this.beforeDocument(read, index)
    if (source) return source
    this.inDocument = true
    return index >= this.postscript && read.kind === 'prose' ? 'edge' : 'pasted'
  }

  /** Nothing, if the document begins with this line. */
  private beforeDocument({ kind, text }: MarkdownLine, index: number): Source | undefined {
    // A link or a quotation is all that its lead-in announced.
    const isQuotation = this.announced && text.startsWith('"') && text.endsWith('"')
    if (isQuotation || (text.includes('://') && !text.includes(' '))) this.announced = undefined
    if (isQuotation) return 'pasted'
    if (this.announced && text !== '') return this.announced === 'pasteOrList' && kind === 'item' ? 'edge' : undefined

    if (kind === 'heading') this.isBrief ||= hasCue('brief', text)
    const runsOn = this.isLong && (text === '' || index >= TYPED_LINES)
    if ((kind === 'heading' || runsOn) && !this.isBrief) return undefined
    if (index < this.lines.length - 1 && introducesPaste(text, index)) {
      this.announced = endsOnPaste(text) || hasCue('preamble', text) ? 'paste' : 'pasteOrList'
    }
    return 'own'
  }
}

function introducesPaste(line: string, index: number): boolean {
  if (!isLeadIn(line) && (index > 0 || line.length > OPENING_CHARS)) return false
  const cues = cuesIn(line)
  return (cues.has('reading') || (cues.has('paste') && isLeadIn(line))) && !announcesRules(cues)
}

/** As in "The guide says: never push on Fridays." */
export function quotesAfterColon(sentence: string): boolean {
  const colon = Math.max(sentence.indexOf(': '), sentence.indexOf('：'))
  if (colon < 0) return false
  const before = sentence.slice(0, colon)
  return endsOnPaste(before) && !announcesRules(cuesIn(before))
}

function endsOnPaste(leadIn: string): boolean {
  return hasCue('paste', leadIn.slice(leadIn.lastIndexOf(' ') + 1))
}
