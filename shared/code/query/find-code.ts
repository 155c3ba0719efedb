import { Lines } from '../lines.ts'
import { type RankedDefinition, rankDefinitions } from '../search/rank-definitions.ts'
import { rankFiles } from '../search/rank-files.ts'
import type { Declared } from '../source.ts'
import { areaOf, type Context, type Located, locate } from './context.ts'
import { type Excerpt, excerptAround, excerptsOf } from './excerpts.ts'
import { definitionsNamed } from './lookup.ts'

const DEFAULT_LIMIT = 5
const FIRST_EXCERPT_LINES = 60
const EXCERPT_LINES = 24
const MAX_NEIGHBOURS = 3
const LOOKS_LIKE_NAME = /^[\p{L}\p{M}\p{N}_$#.:!?-]+(?:\(\))?$/u

export interface Found extends Omit<Located, 'kind'> {
  /** `file` when the match lies outside all definitions. */
  kind: Located['kind'] | 'file'
  endLine: number
  /** All of its source, or its start and the part that matches best. */
  excerpts: Excerpt[]
  /** Other good matches in the same file. */
  neighbours: Located[]
}

interface Candidate {
  path: string
  lines: Lines
  best: Pick<RankedDefinition, 'declared' | 'focus'>
  neighbours: Declared[]
}

/** Definitions with exactly that name come first. Then comes the best definition of each of the best files. */
export function findCode(context: Context, input: { query: string; in?: string; limit?: number }): Found[] {
  const { graph, worktree } = context
  const { limit = DEFAULT_LIMIT } = input
  const query = input.query.trim()
  const area = areaOf(worktree, input.in)
  const linesOf = (path: string): Lines => new Lines(worktree.read(path) ?? '')
  const exact = LOOKS_LIKE_NAME.test(query) ? definitionsNamed(context, query, area).slice(0, limit) : []
  const candidates = exact.map((declared): Candidate => {
    const { path } = declared.source
    return { path, lines: linesOf(path), best: { declared, focus: declared.definition.line }, neighbours: [] }
  })

  const inArea = graph.all().filter(file => area.has(file.path))
  const { files, rarity } = rankFiles(inArea, query)
  const runnersUp: Candidate[] = []
  for (const { file } of files) {
    if (candidates.length >= limit) break
    const lines = linesOf(file.path)
    const ranked = rankDefinitions(graph.load(file), lines, rarity).filter(
      ({ declared }) => !declared || !exact.includes(declared),
    )
    const [best = { focus: 1, score: 0 }, ...others] = ranked
    const close = others.filter(({ declared, score }) => declared && score > best.score / 2)
    const neighbours = close.slice(0, MAX_NEIGHBOURS).flatMap(({ declared }) => declared ?? [])
    const isShown = exact.some(({ source }) => source.path === file.path)
    if (!isShown) candidates.push({ path: file.path, lines, best, neighbours })
    for (const other of isShown ? ranked : others)
      if (other.declared) runnersUp.push({ path: file.path, lines, best: other, neighbours: [] })
  }
  const chosen = [...candidates, ...runnersUp].slice(0, limit)
  const shown = new Set(chosen.map(({ best }) => best.declared))
  return chosen.map((candidate, rank) => ({
    ...describe(candidate, rank === 0 ? FIRST_EXCERPT_LINES : EXCERPT_LINES),
    neighbours: candidate.neighbours.filter(neighbour => !shown.has(neighbour)).map(locate),
  }))
}

function describe({ path, lines, best: { declared, focus } }: Candidate, maxLines: number): Omit<Found, 'neighbours'> {
  if (!declared) {
    const excerpt = excerptAround(lines, focus)
    return { name: '', kind: 'file', path, line: focus, endLine: focus, excerpts: [excerpt] }
  }
  const { definition } = declared
  return { ...locate(declared), endLine: definition.endLine, excerpts: excerptsOf(lines, definition, focus, maxLines) }
}
