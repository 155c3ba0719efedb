// A user's regex, and the cheaper searches that spare it most files and most lines.
import { messageOf, OffshootError } from '../../base/error.ts'

/** Such a pattern could run on over line ends, so it is never tried on a whole file at once. */
const CROSSES_LINES = /\[\^|\\[sWDn]|\(\?<?!/
/** An escape that goes on after its first character, as `\x41` and `\k<name>` do. */
const LONG_ESCAPE = /\\[^bBdDsSwWnrt\W]/
const ESCAPE_OR_CLASS = /\\.|\[(?:\\.|[^\\\]])*\]/gs
const INNERMOST_GROUP = /\([^()]*\)/g
const OPTIONAL_CHARACTER = /.(?:[?*]|\{[\d,]*\})/gs

export interface Pattern {
  regex: RegExp
  /** Matches somewhere in each line that `regex` does. */
  sieve: RegExp
  /** Rules out a file before it is decoded. */
  mayMatch(bytes: Buffer): boolean
}

export function compilePattern(source: string, ignoreCase = false): Pattern {
  // Other engines take the flag inside the pattern, and models write it so.
  if (source.startsWith('(?i)')) return compilePattern(source.slice('(?i)'.length), true)
  const regex = checkedRegex(source, `${ignoreCase ? 'i' : ''}${/\\[pPu]\{/.test(source) ? 'u' : ''}`)
  const words = requiredWords(source)
  const sieve = new RegExp(words?.join('|') ?? (CROSSES_LINES.test(source) ? '^' : source), `gm${regex.flags}`)
  const mayMatch = (bytes: Buffer): boolean => {
    if (!words) return true
    return ignoreCase ? bytes.toString('latin1').search(sieve) !== -1 : words.some(word => bytes.includes(word))
  }
  return { regex, sieve, mayMatch }
}

function checkedRegex(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags)
  } catch (error) {
    throw new OffshootError(
      'bad-input',
      `${messageOf(error)}. Put a backslash before a character that is meant literally.`,
    )
  }
}

/** The longest run of plain text in each alternative, if each has one. */
function requiredWords(source: string): string[] | undefined {
  if (LONG_ESCAPE.test(source.replaceAll('\\\\', ''))) return undefined
  let outline = source.replace(ESCAPE_OR_CLASS, '.')
  while (outline.includes('(')) outline = outline.replace(INNERMOST_GROUP, '.')
  const words = outline
    .replace(OPTIONAL_CHARACTER, '.')
    .split('|')
    .map(alternative => alternative.match(/[\w ]+/g)?.sort((a, b) => b.length - a.length)[0] ?? '')
  return words.every(Boolean) ? words : undefined
}

export function* matchingLines(
  text: string,
  { regex, sieve }: Pattern,
): Generator<{ number: number; line: string; at: number }> {
  let number = 1
  for (let start = 0; start < text.length; number++) {
    sieve.lastIndex = start
    const found = sieve.exec(text)?.index ?? -1
    if (found === -1) return
    let end = lineEnd(text, start)
    for (; end < found; number++) {
      start = end + 1
      end = lineEnd(text, start)
    }
    const line = text.slice(start, end)
    const at = start < text.length ? line.search(regex) : -1
    if (at !== -1) yield { number, line, at }
    start = end + 1
  }
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from)
  return end === -1 ? text.length : end
}
