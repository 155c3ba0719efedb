import { cached } from '../../base/maps.ts'
import { isData, NONE } from '../facts.ts'
import type { Lines } from '../lines.ts'
import type { Declared, Source } from '../source.ts'
import { saturate } from './rank-files.ts'
import { wordsOf } from './words.ts'

const TYPICAL_LINES = 25
const NAME_SHARE = 1.5
const DATA_FACTOR = 0.7
/** Imports and other lines outside all definitions mention much and explain little. */
const LOOSE_LINES_FACTOR = 0.3
/** Comments, decorators and attributes. */
const PREAMBLE = /^\s*(?:\/\/|\/\*|\*|#(?!include|define|endif)|@|--|;|\(\*|\[\w)/
const MAX_PREAMBLE_LINES = 60

export interface RankedDefinition {
  /** Absent for the lines outside all definitions. */
  declared?: Declared
  score: number
  /** The line that matches best. */
  focus: number
}

/** The first line of the comment above a definition, or its own. */
export function preambleStart(lines: Lines, line: number): number {
  let start = line
  while (start > 1 && line - start < MAX_PREAMBLE_LINES && PREAMBLE.test(lines.slice(start - 1))) start--
  return start
}

/** For each line, the definition that it counts for. A comment counts for the definition below it. */
function ownersOf(source: Source, lines: Lines): Int32Array {
  const owners = new Int32Array(lines.count + 1).fill(NONE)
  for (const { index, definition } of source.declared) {
    const isDetail = definition.local && definition.endLine - definition.line < 3
    const sharesLine = source.declared[definition.parent]?.definition.line === definition.line
    if (!isDetail && !sharesLine) owners.fill(index, preambleStart(lines, definition.line), definition.endLine + 1)
  }
  return owners
}

interface Tally {
  counts: Map<number, number>
  lineScores: Map<number, number>
}

/** The definitions of one file that hold words of the query, best first. */
export function rankDefinitions(source: Source, lines: Lines, rarity: Map<number, number>): RankedDefinition[] {
  const owners = ownersOf(source, lines)
  const tallies = new Map<number, Tally>()
  const { keys, offsets } = wordsOf(lines.text)
  for (const [key, idf] of rarity) {
    for (let at = keys.indexOf(key); at !== -1; at = keys.indexOf(key, at + 1)) {
      const line = lines.numberAt(offsets[at] ?? 0)
      const { counts, lineScores } = cached(tallies, owners[line] ?? NONE, () => ({
        counts: new Map(),
        lineScores: new Map(),
      }))
      counts.set(key, (counts.get(key) ?? 0) + 1)
      lineScores.set(line, (lineScores.get(line) ?? 0) + idf)
    }
  }
  const ranked = [...tallies].map(([owner, { counts, lineScores }]) => {
    const declared = source.declared[owner]
    const [focus] = [...lineScores].reduce((best, each) => (each[1] > best[1] ? each : best))
    return { declared, focus, score: scoreOf(declared, counts, rarity) }
  })
  return ranked.sort((a, b) => b.score - a.score)
}

function scoreOf(declared: Declared | undefined, counts: Map<number, number>, rarity: Map<number, number>): number {
  const definition = declared?.definition
  const length = definition ? Math.max(0.4, (definition.endLine - definition.line + 1) / TYPICAL_LINES) : 1
  let score = 0
  for (const [key, count] of counts) score += (rarity.get(key) ?? 0) * saturate(count, Math.sqrt(length))
  if (!definition) return score * LOOSE_LINES_FACTOR
  const nameWords = new Set(wordsOf(definition.name).keys)
  for (const key of nameWords) score += (NAME_SHARE * (rarity.get(key) ?? 0)) / Math.sqrt(nameWords.size)
  return isData(definition.kind) || definition.local ? score * DATA_FACTOR : score
}
