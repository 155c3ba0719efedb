// The few lines of a tool's output that are worth quoting.
import { withoutTerminalCodes } from './markup.ts'
import { detached, redact, redactedLine } from './redaction.ts'

/** Of longer output, only this much at each end is looked at. */
const END_CHARS = 6000
const MAX_LINES = 3
const MAX_LINE_CHARS = 200

const HOST_WRAPPING =
  /<\/?tool_use_error>|^(?:Exit code \d+|Command exited with code \d+|\[(?:stderr|exit code: \d+)\])$/gm
/** From the surest sign of the line that names a fault to the weakest. */
const ERROR_SIGNS = [
  /(?:Error|Exception)(?: \[\w+\])?:|\b(?:error|ERROR|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?:|^\s*(?:--- FAIL|FAILED |FAIL |[✗✖×●] |\(fail\)|E {2,}\S)/,
  /^\S{1,200}:\d+:(?:\d+:)? \S|\b(?:not found|no such|denied|cannot|can't|unable to|undefined|timed out|refused)\b/i,
  /\b(?:errors?|fail(?:ed|ure|ing)?|invalid|unexpected)\b|错误|失败/i,
]
const NOT_AN_ERROR = /\b(?:0|no) (?:errors?|fail)|^\s*(?:[✓✔]|\d+ \||ok\b|PASS\b|at |(?:warning|hint)\b)|\bPASSED\b/
const FAILURE_REPORT =
  /^ {0,8}(?:--- FAIL|FAIL(?:ED)?\b|npm (?:ERR!|error) |error(?:\[\w+\])?: |Traceback \(most|Build FAILED|BUILD FAILED)|\berror [A-Z]{2}\d+:/m
const FAILURE_COUNT = /\b[1-9]\d{0,5} (?:fail(?:ed|ing)?|errors?)\b/
const CLEAN_TALLY = /\b0 fail/
const MILESTONE = /^\[[^\]\n]{1,200} [0-9a-f]{7,40}\] .*|^https:\/\/\S{1,200}\/(?:pull|issues|merge_requests)\/\d+$/gm

export function errorExcerpt(output: string): string {
  const text = plainEnds(output)
  // Other secrets lie within one line, and are masked if that line is quoted.
  const lines = (text.includes('PRIVATE KEY') ? redact(text) : text)
    .replace(HOST_WRAPPING, '')
    .split(/[\r\n]+/)
    .filter(line => line.trim() !== '')
  // A refused edit goes on to quote the text that it looked for.
  if (output.startsWith('<tool_use_error>')) return quote(lines.slice(0, 1))
  for (const sign of ERROR_SIGNS) {
    const found = lines.filter(line => sign.test(line) && !NOT_AN_ERROR.test(line))
    if (found.length > 0) return quote(found)
  }
  return quote(lines.slice(-MAX_LINES))
}

/** The commits that git made, and the pull requests and issues that were opened. */
export function milestoneExcerpt(output: string): string {
  return quote(plainEnds(output).match(MILESTONE) ?? [])
}

/** Whether a test run or a build says that it failed, for when its exit code was lost. */
export function reportsFailure(output: string): boolean {
  const text = plainEnds(output)
  // Tests that pass may print errors, so what stands before a clean tally does not count.
  const afterTally = text.split(CLEAN_TALLY).at(-1) ?? text
  return FAILURE_COUNT.test(text) || FAILURE_REPORT.test(afterTally)
}

/** Whole lines only: a secret that is cut in two would no longer be recognised. */
function plainEnds(output: string): string {
  if (output.length <= 2 * END_CHARS) return withoutTerminalCodes(output)
  const head = output.slice(0, END_CHARS)
  const tail = output.slice(-END_CHARS)
  const headLines = head.includes('\n') ? head.slice(0, head.lastIndexOf('\n')) : head
  const tailLines = tail.includes('\n') ? tail.slice(tail.indexOf('\n')) : ''
  return withoutTerminalCodes(headLines + tailLines)
}

function quote(lines: string[]): string {
  const distinct = [...new Set(lines)].slice(0, MAX_LINES)
  return detached(Array.from(distinct, line => redactedLine(line, MAX_LINE_CHARS)).join('\n'))
}
