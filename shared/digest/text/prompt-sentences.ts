// Tells the person's own words in a prompt from what they pasted into it.
import type { Cue } from '../cue-words.ts'
import { cuesIn, hasCue } from '../cues.ts'
import { remembering } from '../memory.ts'
import { type Block, Blocks, isFence, readLine } from './markdown.ts'
import { isLeadIn, spaceAfter, splitSentences } from './sentences.ts'

export interface PromptSentence {
  text: string
  /** `edge` borders on a paste: it may be the request, but it is never trusted as a rule. */
  source: 'own' | 'edge' | 'pasted'
  block: Block
  /** The line that introduces the list in which it stands. */
  leadIn?: string
}

type Source = PromptSentence['source']

/** Few people type more than this in one go. Of a longer prompt only the two ends are read. */
const TYPED_CHARS = 6000
const PARAGRAPH_CHARS = 500
const POINTING_CHARS = 40
const LABEL_CHARS = 20
const WRAP_CHARS = 60
const LINE_SAMPLE_CHARS = 200
const SHELL_STATUS = /^\S+ (?:on|via) /
const MACHINE_LINE = new RegExp(
  [
    // A quotation, a shell's prompt or output, data and code.
    /^[>$❯%{}<|⎿⏺│]|^\/[/*]|^"[^"]*":|(?:\{| \\|\);)$| := /,
    // A log: a tag, a date, a time, a field or a place in a file.
    /^\[[^\]]*\] |^\d{4}[-/]\d\d|^\d\d:\d\d|^[\w./-]+(?:=\S|:\d)|^[\w-]+: \S+$|^commit [0-9a-f]{7}|^(?:---|===) /,
    // A status mark, a ruled column, a run of fields or a progress meter.
    /^[✓✔✗✖] | │ | [\w.-]+=\S+ [\w.-]+=\S|\d% \(\d+\/\d+\)|\d.{0,8}, done\.$/,
    // What git prints.
    /^(?:Author|Date): |^\d+ files? changed|^(?:create|delete) mode \d|^diff --git |^@@ /,
    // A failure and its stack.
    /^(?:[\w.]*(?:[eE]rror|Exception|\wWarning)|warning|fatal|panic|zsh|bash)[:[]|^(?:npm (?:ERR|WARN|error|warn)|FATAL|ERROR|WARN|INFO|DEBUG|FAIL|Traceback)/,
    /^Uncaught |^Exception in |^thread '|^goroutine \d|^Segmentation fault|^E {3}|^at \S+ ?\(|^\S+\(\d+,\d+\): /,
  ]
    .map(({ source }) => source)
    .join('|'),
)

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
    if (points && previous && hasCue('fact', previous)) joined[joined.length - 1] += spaceAfter(previous) + sentence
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

/** A log ends with its paragraph, code with its fence, and a document with the prompt. */
function sourcesOf(lines: string[], isLong: boolean): Source[] {
  const lastParagraph = lines.lastIndexOf('') + 1
  const hasShortEnd = lastParagraph > 0 && lines.slice(lastParagraph).join('').length <= PARAGRAPH_CHARS
  let inFence = false
  let inLog = false
  let inDocument = isLong && (lines[0] ?? '').length > PARAGRAPH_CHARS
  let isBrief = false
  let isIntroduced = false
  // As under "How about this logic:", where "this" is all that speaks of a paste.
  let mayBeOwnList = false
  return lines.map((line, index) => {
    if (isFence(line)) inFence = !inFence
    inLog = line !== '' && !isFence(line) && (inLog || startsLog(lines, index))
    if (inFence || inLog || isFence(line)) {
      isIntroduced = false
      const isLastWord = inLog && !inFence && index === lines.length - 1 && line.endsWith('?')
      return isLastWord ? 'edge' : 'pasted'
    }
    const { kind, text } = readLine(line)
    // A link or a quotation is all that its lead-in announced.
    const isQuotation = isIntroduced && !inDocument && text.startsWith('"') && text.endsWith('"')
    if (isQuotation || (text.includes('://') && !text.includes(' '))) isIntroduced = false
    if (isQuotation) return 'pasted'
    if (kind === 'heading' && !isIntroduced && !inDocument) isBrief ||= hasCue('brief', text)
    const runsOn = isLong && (line === '' || index > 5)
    if (isIntroduced && !inDocument && kind === 'item' && mayBeOwnList) return 'edge'
    if (line !== '' && isIntroduced) inDocument = true
    if ((kind === 'heading' || runsOn) && !isBrief) inDocument = true
    if (inDocument) return hasShortEnd && index >= lastParagraph && kind === 'prose' ? 'edge' : 'pasted'
    if (!isIntroduced && index < lines.length - 1 && introducesPaste(text, index)) {
      isIntroduced = true
      mayBeOwnList = !endsOnPaste(text) && !hasCue('preamble', text)
    }
    return 'own'
  })
}

/** A line such as "cp: cannot stat" belongs to the log if more of one follows. */
function startsLog(lines: string[], index: number): boolean {
  const [line = '', ...following] = lines.slice(index, index + 4)
  if (isMachineLine(line, following[0])) return true
  // Some shells print their prompt on two lines.
  if (following[0]?.startsWith('❯') && SHELL_STATUS.test(line)) return true
  const isTagged = line.includes(': ') && !isLeadIn(line) && line.length < LINE_SAMPLE_CHARS
  if (!isTagged || following.includes('') || !following.some(next => isMachineLine(next))) return false
  return following[0]?.startsWith('at ') || !announcesRules(cuesIn(line))
}

function isMachineLine(line: string, next = ''): boolean {
  const tag = line.slice(0, line.indexOf(' ') + 1)
  const repeatsTag = tag.endsWith(': ') && tag === tag.toLowerCase() && next.startsWith(tag.trimEnd())
  return repeatsTag || (!line.startsWith('[Image') && MACHINE_LINE.test(line.slice(0, LINE_SAMPLE_CHARS)))
}

function introducesPaste(line: string, index: number): boolean {
  if (!isLeadIn(line) && (index > 0 || line.length > WRAP_CHARS)) return false
  const cues = cuesIn(line)
  return (cues.has('reading') || (cues.has('paste') && isLeadIn(line))) && !announcesRules(cues)
}

/** As in "The guide says: never push on Fridays." */
function quotesAfterColon(sentence: string): boolean {
  const colon = Math.max(sentence.indexOf(': '), sentence.indexOf('：'))
  if (colon < 0) return false
  const before = sentence.slice(0, colon)
  return endsOnPaste(before) && !announcesRules(cuesIn(before))
}

function endsOnPaste(leadIn: string): boolean {
  return hasCue('paste', leadIn.slice(leadIn.lastIndexOf(' ') + 1))
}

function announcesRules(cues: Set<Cue>): boolean {
  return cues.has('rule') || cues.has('lasting') || cues.has('ruleList')
}
