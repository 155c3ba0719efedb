import type { QueryMatch } from 'web-tree-sitter'

export interface Span {
  start: number
  end: number
  text: string
}

/** One match of a query: its captures by name. docs/code-graph.md lists the names. */
export interface Match {
  captures: Partial<Record<string, Span>>
  /** What follows `definition.` in the name of a capture. That capture is filed as `definition`. */
  kind?: string
  /** The name that the match is about. */
  subject: Span
  pattern: number
}

const SUBJECTS = [
  'ignore',
  'name',
  'call',
  'method',
  'macro',
  'passed',
  'block',
  'generic',
  'variable',
  'local',
  'field',
  'extends',
  'implements',
  'return',
  'package',
  'import.name',
  'import.source',
  'import.tree',
  'import.module',
]

/** Where several patterns match the same name, the earliest in the query counts. The result is in source order. */
export function plainMatches(matches: QueryMatch[], text: string): Match[] {
  const bySubject = new Map<number | string, Match>()
  for (const { captures: nodes, patternIndex: pattern } of matches) {
    const captures: Match['captures'] = {}
    let kind: string | undefined
    for (const { name, node } of nodes) {
      const { startIndex: start, endIndex: end } = node
      const isDefinition = name.startsWith('definition.')
      if (isDefinition) kind = name.slice('definition.'.length)
      captures[isDefinition ? 'definition' : name] = { start, end, text: text.slice(start, end) }
    }
    const subject = captures[SUBJECTS.find(name => captures[name]) ?? '']
    if (!subject) continue
    // These are whole expressions, which may start with a name that has a match of its own.
    const key = captures.return || captures.block || captures.passed ? `${subject.start}-${subject.end}` : subject.start
    const rival = bySubject.get(key)
    const isFuller = rival?.pattern === pattern && nodes.length > Object.keys(rival.captures).length
    if (!rival || pattern < rival.pattern || isFuller) bySubject.set(key, { captures, kind, subject, pattern })
  }
  return [...bySubject.values()].sort((a, b) => a.subject.start - b.subject.start)
}
