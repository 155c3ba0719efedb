// oxc gives no tree for a file with a syntax error. This makes a text that parses, and keeps all that it can.
import { Lines } from '../../lines.ts'
import { balanceBrackets } from '../brackets.ts'

/** The offset of the error that stops a text from parsing. */
export type FindError = (text: string) => number | undefined

const STATEMENT_START =
  /^(?=(?:export|import|function|class|const|let|var|async|interface|type|enum|abstract|declare|namespace)\b|[\w$.]+ ?[(=])/m
const HEADER =
  /^((?:export )?(?:default )?)(?:(?:async|abstract|declare) )*(function|class|interface|type|const|let|var)\b[\s*]*([\p{L}\p{M}\p{N}_$]+)/u
const DANGLING_OPERATOR = /[-+*/.=&|?:<!]+\s*$/
/** Code inside a long string or comment looks like several statements. */
const MAX_JOINED_STATEMENTS = 12
const MAX_REPAIRS = 12
/** Bounds the work on a file that is not this language at all, as a multiple of its length. */
const MAX_PASSES = 60

export function mend(text: string, findError: FindError): string {
  let budget = MAX_PASSES * text.length
  const metered: FindError = candidate => {
    budget -= candidate.length
    return budget < 0 ? 0 : findError(candidate)
  }
  const statements = text.split(STATEMENT_START)
  let mended = ''
  for (let at = 0; at < statements.length; ) {
    const sound = soundRun(statements, at, metered)
    mended += sound > 0 ? statements.slice(at, at + sound).join('') : mendStatement(statements[at] ?? '', metered)
    at += Math.max(sound, 1)
  }
  return mended
}

/** How many statements from `at` parse together, or 0. */
function soundRun(statements: string[], at: number, findError: FindError): number {
  const most = Math.min(MAX_JOINED_STATEMENTS, statements.length - at)
  for (let count = 1; count <= most; count++) {
    if (findError(statements.slice(at, at + count).join('')) === undefined) return count
  }
  return 0
}

function mendStatement(statement: string, findError: FindError): string {
  const lines = statement.split('\n')
  for (let repair = 0; repair < MAX_REPAIRS; repair++) {
    const balanced = balanceBrackets(lines.join('\n'))
    const error = findError(balanced)
    if (error === undefined) return balanced
    const culprit = culpritLine(lines, new Lines(balanced), error)
    const line = lines[culprit] ?? ''
    if (DANGLING_OPERATOR.test(line.slice(-20)))
      lines[culprit] = line.slice(0, -20) + line.slice(-20).replace(DANGLING_OPERATOR, '')
    else if (culprit > 0) lines[culprit] = ''
    else break
  }
  return emptied(statement)
}

/** An error at the start of a line, or after the last, is the fault of the code before it. */
function culpritLine(lines: string[], balanced: Lines, error: number): number {
  const number = balanced.numberAt(error)
  const startsLine = balanced.text.slice(balanced.startOf(number), error).trim() === ''
  const before = startsLine ? number - 1 : number
  const previous = lines.findLastIndex((line, index) => index < before && /^\s*[^\s/*]/.test(line))
  const endsWell = startsLine && /[{};)\]'"]\s*$/.test(lines[previous] ?? '') && lines[number - 1]?.trim()
  return endsWell ? number - 1 : Math.max(previous, 0)
}

/** Only the name of what a statement declares. */
function emptied(statement: string): string {
  const [, exported, keyword = '', name] = HEADER.exec(statement) ?? []
  const rest = keyword === 'function' ? '() {}' : /class|interface/.test(keyword) ? ' {}' : ' = undefined'
  return (name ? `${exported}${keyword} ${name}${rest}` : '') + statement.replace(/[^\n]/g, '')
}
