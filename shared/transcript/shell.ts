// Splits a shell script into its simple commands. It runs nothing and expands nothing.

export interface SimpleCommand {
  /** Empty for a bare redirection. Variable assignments and words such as `sudo` before it are dropped. */
  program: string
  /** Without their quotes. */
  args: string[]
  /** Where output is redirected to. */
  outputs: string[]
  /** The operator that ends the command, such as `&&` or `|`. */
  operator: string
  /** The text of a here-document. */
  input: string
}

/** Bounds the work on a script that is mostly data. Here-documents are passed over and do not count. */
const MAX_TOKENS = 2000
const PLAIN_WORD = /(?![#\d])[^\s;&|()<>'"\\]+(?![^\s;&|()<>])/
/** A word that is wholly in quotes, with nothing to unescape. */
const QUOTED_WORD = /(?:'[^']*'|"[^"\\<]*")(?![^\s;&|()<>])/
const OPERATOR = /&&|\|\||\|&|&(?!>)|[;|()\n]/
const REDIRECTION = /\d?>&[\d-]?|&>>?|\d?>[>|]?|<<[<-]?|</
const ANY_WORD = /(?!#)(?:[^\s;&|()<>'"\\]+|\\.|'[^']*'|"[^"\\]*(?:\\[\s\S][^"\\]*){0,5000}"){1,200}/
const TOKEN = new RegExp(
  `[ \\t]*(?:(${PLAIN_WORD.source})|(${OPERATOR.source})|(${REDIRECTION.source})|(${QUOTED_WORD.source})|(${ANY_WORD.source})|#.*|\\\\\\r?\\n|[^])`,
  'y',
)
/** As in `git commit -m "$(cat <<'EOF'`. */
const QUOTED_DOCUMENT = /"\$\(cat <<-? ?['\\]?(\w+)'?\n/
const QUOTING = /'([^']*)'|"([^"\\]*(?:\\[\s\S][^"\\]*){0,5000})"|\\([ '"()])/g
const PREFIX = /^(?:\w+=|(?:sudo|env|time|command|nohup|do|then|else|if|[{}!])$)/

export function simpleCommands(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = []
  let current = newCommand()
  let redirection = ''
  let document: { command: SimpleCommand; delimiter: string } | undefined
  TOKEN.lastIndex = 0
  for (let count = 0; count < MAX_TOKENS; count++) {
    const token = TOKEN.exec(script)
    if (!token) break
    const { 1: plain, 2: operator, 3: arrow, 4: quoted, 5: mixed } = token
    const quotedDelimiter = mixed?.includes('<<') && QUOTED_DOCUMENT.exec(mixed)?.[1]
    // The quotes in such a document do not end the word, so it ends at the first after the delimiter.
    if (quotedDelimiter) {
      const closing = script.indexOf('"', documentEnd(script, token.index, quotedDelimiter))
      TOKEN.lastIndex = closing < 0 ? script.length : closing + 1
    }
    const word = plain ?? quoted?.slice(1, -1) ?? mixed?.replace(QUOTING, '$1$2$3')
    if (word !== undefined) {
      if (redirection === '') addWord(current, word)
      else if (redirection.includes('>')) current.outputs.push(word)
      else if (redirection === '<<' || redirection === '<<-') document = { command: current, delimiter: word }
    }
    redirection = arrow && !arrow.includes('>&') ? arrow : ''
    if (!operator) continue
    if (operator === '\n' && document) {
      const end = documentEnd(script, TOKEN.lastIndex, document.delimiter)
      document.command.input = script.slice(TOKEN.lastIndex, end)
      TOKEN.lastIndex = end
      document = undefined
    }
    current.operator = operator
    commands.push(current)
    current = newCommand()
  }
  commands.push(current)
  return commands.filter(command => command.program !== '' || command.outputs.length > 0)
}

function newCommand(): SimpleCommand {
  return { program: '', args: [], outputs: [], operator: '', input: '' }
}

function addWord(command: SimpleCommand, word: string): void {
  if (command.program !== '') command.args.push(word)
  else if (!PREFIX.test(word)) command.program = word
}

function documentEnd(script: string, start: number, delimiter: string): number {
  for (let from = start; from < script.length; ) {
    const newline = script.indexOf('\n', from)
    const end = newline < 0 ? script.length : newline
    if (script.slice(from, end).trim() === delimiter) return end
    from = end + 1
  }
  return script.length
}
