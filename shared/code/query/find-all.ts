import { createContext, Script } from 'node:vm'
import { OffshootError } from '../../base/error.ts'
import { groupBy } from '../../base/maps.ts'
import { characterStart, clip } from '../../base/text.ts'
import { definitionsByLine, NONE } from '../facts.ts'
import { fullName } from '../source.ts'
import { areaOf, type Context } from './context.ts'
import { compilePattern, matchingLines, type Pattern } from './pattern.ts'

/** Further hits are only counted. */
const MAX_HITS = 5000
const MAX_HIT_CHARS = 160
const CHARS_BEFORE_HIT = 60
/** Starting the timer costs a thread, so files are searched in batches. */
const BATCH_CHARS = 1_000_000
/** A sound pattern takes a hundredth of this for a batch. */
const BATCH_TIMEOUT_MS = 2000
const TOTAL_TIMEOUT_MS = 20_000

export interface FindAllInput {
  pattern: string
  in?: string
  ignoreCase?: boolean
}

export interface Hit {
  path: string
  line: number
  text: string
  /** The innermost definition around it. */
  symbol?: string
}

export interface Hits {
  hits: Hit[]
  /** Matching lines and their files, with those past the limit. */
  total: number
  files: number
  /** The files that were too large to search. */
  skipped: string[]
}

const RUN = new Script('work()')
const sandbox = createContext()

/** V8 can end a script at a deadline, even in the middle of a match. */
function withDeadline(work: () => void, timeout: number): void {
  try {
    RUN.runInContext(Object.assign(sandbox, { work }), { timeout: Math.max(1, Math.ceil(timeout)) })
  } catch (error) {
    // It is thrown in the sandbox, whose `Error` is not ours.
    if (Object(error).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    throw new OffshootError(
      'too-large',
      'The pattern took too long and was stopped. Avoid nested repeats such as (a+)+, or narrow it with `in`.',
    )
  } finally {
    sandbox.work = undefined
  }
}

function excerpt(line: string, at: number): string {
  const start = line.length > MAX_HIT_CHARS && at > CHARS_BEFORE_HIT ? characterStart(line, at - CHARS_BEFORE_HIT) : 0
  return (start > 0 ? '…' : '') + clip(line.slice(start).trim(), MAX_HIT_CHARS)
}

/** Searches every text file that git does not ignore: source first, then tests, then the rest. */
export function findAll(context: Context, input: FindAllInput): Hits {
  const { graph, worktree } = context
  const pattern = compilePattern(input.pattern, input.ignoreCase)
  const result: Hits = { hits: [], total: 0, files: 0, skipped: [] }

  function search(path: string, text: string): void {
    const before = result.total
    for (const { number, line, at } of matchingLines(text, pattern)) {
      if (result.total++ < MAX_HITS) result.hits.push({ path, line: number, text: excerpt(line, at) })
    }
    if (result.total > before) result.files++
  }

  const order = (path: string): number => Number(graph.file(path)?.isTest ?? 2)
  const paths = [...worktree.files].filter(areaOf(worktree, input.in).has).sort()
  const ordered = [0, 1, 2].flatMap(group => paths.filter(path => order(path) === group))
  let remainingMs = TOTAL_TIMEOUT_MS
  for (const batch of batches(context, ordered, pattern, result.skipped)) {
    const start = performance.now()
    withDeadline(() => batch.forEach((text, path) => void search(path, text)), Math.min(BATCH_TIMEOUT_MS, remainingMs))
    remainingMs -= performance.now() - start
  }
  nameSymbols(context, result.hits)
  return result
}

function* batches(
  { worktree }: Context,
  paths: string[],
  { mayMatch }: Pattern,
  skipped: string[],
): Generator<Map<string, string>> {
  let batch = new Map<string, string>()
  let chars = 0
  for (const path of paths) {
    const text = worktree.read(path, mayMatch)
    if (text === undefined && worktree.isTooLarge(path)) skipped.push(path)
    if (!text) continue
    batch.set(path, text)
    chars += text.length
    if (chars < BATCH_CHARS) continue
    yield batch
    batch = new Map()
    chars = 0
  }
  yield batch
}

function nameSymbols({ graph }: Context, hits: Hit[]): void {
  for (const [path, inFile] of groupBy(hits, hit => hit.path)) {
    const source = graph.source(path)
    if (!source) continue
    const owners = definitionsByLine(source.facts, inFile.at(-1)?.line ?? 0)
    for (const hit of inFile) {
      const declared = source.declared[owners[hit.line] ?? NONE]
      if (declared) hit.symbol = fullName(declared)
    }
  }
}
