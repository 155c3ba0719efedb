import { readFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { gunzipSync } from 'node:zlib'
import { Language as Grammar, Parser, Query, type Tree } from 'web-tree-sitter'
import { packagePath } from '../../../base/paths.ts'
import type { Facts } from '../../facts.ts'
import type { Language } from '../../languages.ts'
import { balanceBrackets } from '../brackets.ts'
import { withoutMacros } from './macros.ts'
import { readMatches } from './reader.ts'

/** Recovery from errors can take time without end. A sound file of the largest size needs a tenth of this. */
const MAX_FILE_MS = 10_000

interface Loaded {
  parser: Parser
  query: Query
}

const loaded = new Map<string, Loaded>()
const shipped = (name: string): Buffer => readFileSync(packagePath('dist/code/grammars', name))

async function startRuntime(): Promise<void> {
  await Parser.init({ wasmBinary: shipped('runtime.wasm') })
  // V8's optimising compiler needs gigabytes for the lexer of some grammars. Only the runtime, which is
  // already loaded and does most of the work, stays open to it.
  setFlagsFromString('--no-wasm-dynamic-tiering')
  setFlagsFromString('--no-wasm-tier-up')
}

async function load(name: string): Promise<Loaded> {
  if (loaded.size === 0) await startRuntime()
  const grammar = await Grammar.load(gunzipSync(shipped(`${name}.wasm.gz`)))
  const ready = {
    parser: new Parser().setLanguage(grammar),
    query: new Query(grammar, shipped(`${name}.scm`).toString()),
  }
  loaded.set(name, ready)
  return ready
}

/** Counts CPU time, so that a busy or sleeping machine loses no file. The wall clock is only cheaper to ask first. */
function startClock(): () => boolean {
  const deadline = performance.now() + MAX_FILE_MS
  const start = process.cpuUsage()
  return () => performance.now() > deadline && process.cpuUsage(start).user / 1000 > MAX_FILE_MS
}

function parse(parser: Parser, text: string, isLate: () => boolean): Tree | null {
  const tree = parser.parse(text, null, { progressCallback: isLate })
  if (!tree) parser.reset()
  return tree
}

export async function grammarFacts(original: string, language: Language): Promise<Facts | undefined> {
  const source = withoutMacros(original, language.grammar)
  const { parser, query } = loaded.get(language.grammar) ?? (await load(language.grammar))
  const isLate = startClock()
  const factsOf = (tree: Tree, text: string): Facts =>
    readMatches(query.matches(tree.rootNode, { progressCallback: isLate }), text, language)

  const tree = parse(parser, source, isLate)
  if (!tree) return undefined
  let mended: Tree | null = null
  try {
    // One open bracket can make the rest of a file a single error.
    const balanced = tree.rootNode.hasError ? balanceBrackets(source) : source
    if (balanced !== source) mended = parse(parser, balanced, isLate)
    const facts = factsOf(tree, source)
    if (isLate()) return undefined
    const other = mended && factsOf(mended, balanced)
    return other && (!mended?.rootNode.hasError || sharedCount(other) > sharedCount(facts)) ? other : facts
  } finally {
    tree.delete()
    mended?.delete()
  }
}

const sharedCount = (facts: Facts): number => facts.definitions.filter(definition => !definition.local).length
