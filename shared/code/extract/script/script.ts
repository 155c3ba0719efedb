import {
  type Node,
  type ParseResult,
  type ParserOptions,
  parseSync,
  rawTransferSupported,
  visitorKeys,
} from 'oxc-parser'
import type { Facts } from '../../facts.ts'
import type { Draft } from '../draft.ts'
import { ASSIGNMENTS, defineAssignedFields } from './assignments.ts'
import { CLASSES } from './classes.ts'
import { EXPRESSIONS } from './expressions.ts'
import { FUNCTIONS } from './functions.ts'
import { mend } from './mend.ts'
import { MODULES } from './modules.ts'
import { STATEMENTS } from './statements.ts'
import { Walk } from './walk.ts'

type Handler = (walk: Walk, node: Node, expected: Draft) => Draft

// Each handler is listed under the type of node that it takes.
const HANDLERS = new Map(
  Object.entries({ ...MODULES, ...STATEMENTS, ...FUNCTIONS, ...CLASSES, ...EXPRESSIONS, ...ASSIGNMENTS }),
) as Map<string, Handler>

function dispatch(walk: Walk, node: Node, expected: Draft): Draft {
  const handler = HANDLERS.get(node.type)
  if (handler) return handler(walk, node, expected)
  for (const key of visitorKeys[node.type] ?? []) {
    const child: Node | Node[] | null = Reflect.get(node, key)
    if (Array.isArray(child)) for (const item of child) walk.visit(item)
    else walk.visit(child)
  }
  return undefined
}

/** Raw transfer is three times as fast, but reserves gigabytes of address space, which a system may refuse. */
let rawTransfer = rawTransferSupported()

function parse(text: string, lang: ParserOptions['lang']): ParseResult {
  const options = { lang, astType: 'ts', sourceType: 'unambiguous', preserveParens: false } as const
  try {
    return parseSync('', text, { ...options, rawTransfer })
  } catch (error) {
    if (!rawTransfer) throw error
    const result = parseSync('', text, options)
    rawTransfer = false
    return result
  }
}

/** After a comment that never ends, oxc gives a tree of only what came before. */
function hasTree({ program, errors }: ParseResult): boolean {
  return (
    errors.length === 0 ||
    (program.body.length > 0 && !errors.some(({ message }) => message.startsWith('Unterminated')))
  )
}

/** TSX is the widest syntax. Only `<Type>value` needs plain TypeScript, and only odd comparisons plain JavaScript. */
function parseAny(text: string, path: string): ParseResult {
  if (/\.[cm]?ts$/i.test(path)) return parse(text, 'ts')
  const widest = parse(text, 'tsx')
  if (hasTree(widest)) return widest
  const plain = parse(text, /\.vue$/i.test(path) ? 'ts' : 'jsx')
  return hasTree(plain) ? plain : widest
}

export function scriptFacts(source: string, path: string): Facts {
  let text = source
  let result = parseAny(text, path)
  if (!hasTree(result)) {
    text = mend(source, candidate => {
      const attempt = parseAny(candidate, path)
      return hasTree(attempt) ? undefined : (attempt.errors.at(-1)?.labels[0]?.start ?? 0)
    })
    result = parseAny(text, path)
  }
  const walk = new Walk(text, dispatch)
  walk.visit(result.program)
  defineAssignedFields(walk)
  return walk.facts.finish()
}
