import { type Definition, isCallable, type Kind } from '../../facts.ts'
import type { Lines } from '../../lines.ts'
import { type Draft, signatureOf } from '../draft.ts'
import { lastName } from './chains.ts'
import { argumentCount } from './groups.ts'
import type { Match, Span } from './matches.ts'
import type { Scope } from './scopes.ts'

const KINDS: Record<string, Kind> = {
  function: 'function',
  prototype: 'function',
  macro: 'function',
  getter: 'property',
  property: 'property',
  variable: 'variable',
  class: 'class',
  struct: 'struct',
  interface: 'interface',
  enum: 'enum',
  type: 'type',
  module: 'module',
  extension: 'extension',
}
const ANNOTATIONS = /^(?:\s*(?:@(?!interface\b)[\w.:]+(?:\([^()]*(?:\([^()]*\)[^()]*)*\))?|#?\[[^\]]*\]))+/
const QUALIFIED = /^(.+)(?:::|\.)([^:.]+)$/s
const MAX_HEADER_CHARS = 2000
const MAX_VARIABLE_CHARS = 100
const HEADER_END = /[\n#]|(?<!interface|struct)\{| =/y
/** Such as `let rec` or `type`, which some grammars put outside the definition. */
const KEYWORDS = /^[a-z\s]*$/

/** Where a signature ends: at its body, or at the first `{`, `=` or line break outside brackets. */
function headerEnd(text: string, from: number, limit: number): number {
  let depth = 0
  const end = Math.min(limit, from + MAX_HEADER_CHARS)
  for (let at = from; at < end; at++) {
    const character = text[at]
    HEADER_END.lastIndex = at
    if (character === '(' || character === '[') depth++
    else if (character === ')' || character === ']') depth--
    else if (depth <= 0 && HEADER_END.test(text)) return at
  }
  return end
}

function headerOf({ subject, captures: { body, parameters } }: Match, node: Span, lines: Lines): string {
  const lineStart = lines.startOf(lines.numberAt(node.start))
  const hasKeywords =
    node.start - lineStart < MAX_VARIABLE_CHARS && KEYWORDS.test(lines.text.slice(lineStart, node.start))
  const start = hasKeywords ? lineStart : node.start
  if (parameters) return `${lines.text.slice(start, subject.end)} ${parameters.text}`
  const end = headerEnd(lines.text, subject.end, body && body.start >= subject.end ? body.start : node.end)
  return lines.text.slice(start, end).slice(0, MAX_HEADER_CHARS).replace(ANNOTATIONS, '')
}

export function definitionOf(match: Match, node: Span, outer: Scope, lines: Lines): Definition<Draft> {
  const { subject, captures } = match
  const declared = KINDS[match.kind ?? ''] ?? 'function'
  const [, qualifier, name = subject.text] = QUALIFIED.exec(subject.text) ?? []
  const ownerText = captures.owner?.text ?? (isCallable(declared) ? qualifier : undefined)
  const end = Math.max(node.end, captures.body?.end ?? 0)
  const signature = signatureOf(headerOf(match, node, lines))
  const hasArity = outer.language.modules === 'java' && isCallable(declared) && !signature.includes('...')
  return {
    // A macro and a function can share a name.
    name: match.kind === 'macro' ? `${name}!` : name,
    kind: declared === 'function' && (outer.isType || ownerText) ? 'method' : declared,
    line: lines.numberAt(subject.start),
    endLine: lines.numberAt(end - 1),
    parent: outer.index,
    signature,
    arity: hasArity ? argumentCount(lines.text, subject.end) : undefined,
    owner: ownerText && lastName(ownerText),
    local: outer.isFunction || outer.definition?.local ? true : undefined,
    prototype: match.kind === 'prototype' ? true : undefined,
  }
}

/** A variable outside any function. Its signature is its line, up to a value that is long. */
export function variableOf({ subject, captures }: Match, outer: Scope, lines: Lines): Definition<Draft> {
  const line = lines.numberAt(subject.start)
  const start = Math.max(lines.startOf(line), subject.start - MAX_VARIABLE_CHARS)
  const end = Math.max(subject.end, captures.type?.end ?? 0, captures.value?.end ?? 0)
  const endLine = lines.numberAt(end - 1)
  const isShort = !captures.field && endLine === line && end - start <= MAX_VARIABLE_CHARS
  const header = lines.text.slice(start, isShort ? end : (captures.value?.start ?? end))
  return {
    name: subject.text,
    kind: outer.isType ? 'property' : 'variable',
    line,
    endLine: captures.field ? line : endLine,
    parent: outer.index,
    signature: signatureOf(header.slice(declarationStart(header.slice(0, subject.start - start)))),
    local: outer.definition?.local,
  }
}

/** Where a variable's own part of a line starts: after the bracket that it stands in, or the comma before it. */
function declarationStart(before: string): number {
  let depth = 0
  for (let at = before.length - 1; at >= 0; at--) {
    const character = before[at] ?? ''
    if (')]}>'.includes(character)) depth++
    else if ('([{<'.includes(character) && depth > 0) depth--
    else if (depth === 0 && '({,;'.includes(character)) return at + 1
  }
  return 0
}
