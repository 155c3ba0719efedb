// Splits a prompt into sentences that know who wrote them and what they stand under.
import { announcesRules, cuesIn, hasCue } from '../cues.ts'
import { remembering } from '../memory.ts'
import { isMachineLine } from './machine-lines.ts'
import { type Block, Blocks, isFence, readLine } from './markdown.ts'
import { quotesAfterColon, type Source, sourcesOf } from './pastes.ts'
import { isLeadIn, spaceAfter, splitSentences } from './sentences.ts'

export interface PromptSentence {
  text: string
  source: Source
  block: Block
  /** The line that introduces the list in which it stands. */
  leadIn?: string
}

/** Few people type more than this in one go. Of a longer prompt only the two ends are read. */
const TYPED_CHARS = 6000
const POINTING_CHARS = 40
const LABEL_CHARS = 20
const WRAP_CHARS = 60

export const promptSentences = remembering(readPrompt)

function readPrompt(prompt: string): PromptSentence[] {
  const lines = linesOf(prompt)
  const sources = sourcesOf(lines, prompt.length > TYPED_CHARS)
  const sentences: PromptSentence[] = []
  const blocks = new Blocks()
  let leadIn: string | undefined
  lines.forEach((line, index) => {
    if (!line || isFence(line)) return
    const read = readLine(line)
    const { kind, text: content } = read
    let source = sources[index] ?? 'pasted'
    // Right under a label such as "Rules:", a list needs no bullets.
    const isListed = kind === 'prose' && lines[index - 1] !== '' && (leadIn ?? '').length <= LABEL_CHARS
    if (kind !== 'item' && !isListed) leadIn = undefined
    const block = blocks.next(read, leadIn !== undefined)
    for (const text of withAntecedents(splitSentences(content))) {
      if (source === 'own' && quotesAfterColon(text)) source = 'edge'
      sentences.push({ text: kind === 'heading' && source === 'own' ? `${text}:` : text, source, block, leadIn })
    }
    const last = sentences.at(-1)?.text
    if (kind !== 'item' && last && (isLeadIn(last) || namesList(last, lines[index + 1]))) leadIn = last
  })
  return sentences
}

/** As "House rules" does above its first item, with no colon. */
function namesList(line: string, next = ''): boolean {
  return line.length <= LABEL_CHARS && readLine(next).kind === 'item' && hasCue('ruleList', line)
}

/** "The ledger is frozen. Don't touch it." says one thing, and neither half says it alone. */
function withAntecedents(sentences: string[]): string[] {
  const joined: string[] = []
  for (const sentence of sentences) {
    const previous = joined.at(-1)
    const cues = previous && sentence.length <= POINTING_CHARS ? cuesIn(sentence) : undefined
    const points = cues?.has('pointer') && announcesRules(cues)
    if (points && previous && hasCue('fact', previous))
      joined[joined.length - 1] += (spaceAfter(previous) ?? ' ') + sentence
    else joined.push(sentence)
  }
  return joined
}

function linesOf(prompt: string): string[] {
  const half = TYPED_CHARS / 2
  const isLong = prompt.length > TYPED_CHARS
  const head = isLong ? prompt.slice(0, half) : prompt
  const tail = isLong ? prompt.slice(-half).split('\n').slice(1) : []
  const lines = unwrapped([...head.trim().replaceAll('\r\n', '\n').split('\n'), ...tail])
  return lines.slice(0, lines.findLastIndex(Boolean) + 1)
}

/** A terminal wraps a long line and indents the rest. */
function unwrapped(rawLines: string[]): string[] {
  const lines: string[] = []
  for (const raw of rawLines) {
    // Some hosts keep the backslash with which the person broke the line.
    const line = raw.endsWith('\\') && !raw.endsWith(' \\') ? raw.slice(0, -1).trim() : raw.trim()
    const previous = lines.at(-1) ?? ''
    const runsOn = previous.length > WRAP_CHARS && !'.!?:\\'.includes(previous.slice(-1))
    const isRest =
      runsOn &&
      raw.startsWith('  ') &&
      line &&
      readLine(line).kind === 'prose' &&
      !isFence(line) &&
      !isMachineLine(line)
    if (isRest) lines[lines.length - 1] = `${previous} ${line}`
    else lines.push(line)
  }
  return lines
}
