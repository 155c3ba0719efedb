// Tells the lines of logs, shells and code from those that a person types.
import { announcesRules, cuesIn } from '../cues.ts'
import { isLeadIn } from './sentences.ts'

const LINE_SAMPLE_CHARS = 200
const TAG_CHARS = 40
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

/** A line such as "cp: cannot stat" belongs to the log if more of one follows. */
export function startsLog(lines: string[], index: number): boolean {
  const [line = '', ...following] = lines.slice(index, index + 4)
  if (isMachineLine(line, following[0])) return true
  // Some shells print their prompt on two lines.
  if (following[0]?.startsWith('❯') && SHELL_STATUS.test(line)) return true
  const isTagged = line.slice(0, TAG_CHARS).includes(': ') && !isLeadIn(line) && line.length < LINE_SAMPLE_CHARS
  if (!isTagged || following.includes('') || !following.some(next => isMachineLine(next))) return false
  return following[0]?.startsWith('at ') || !announcesRules(cuesIn(line))
}

export function isMachineLine(line: string, next = ''): boolean {
  const tag = line.slice(0, line.indexOf(' ') + 1)
  const repeatsTag = tag.endsWith(': ') && tag === tag.toLowerCase() && next.startsWith(tag.trimEnd())
  return repeatsTag || (!line.startsWith('[Image') && MACHINE_LINE.test(line.slice(0, LINE_SAMPLE_CHARS)))
}
