// When no import or type leads to a definition, its name alone may. Such an edge is marked as only likely.

import { groupBy } from '../../base/maps.ts'
import { hasInstances, isCallable, NONE, type Ref, referredName } from '../facts.ts'
import type { Graph } from '../graph.ts'
import { folderOf, nameOf } from '../relative-paths.ts'
import { type Declared, fullName, ownerOf, parentOf, type Source } from '../source.ts'
import { isTopLevel, nearest, reachableFrom } from './names.ts'

const BUILT_IN = [Object, Function, Array, String, Number, Map, Set, Promise, RegExp, Date, Uint8Array, EventTarget]
/** So many standard types have these methods that an unknown receiver is more likely one of those. */
const COMMON_METHODS = new Set([
  ...BUILT_IN.flatMap(type => Object.getOwnPropertyNames(type.prototype)),
  ...`append extend insert remove update items copy count index format strip lstrip rstrip lower upper startswith
    endswith encode decode setdefault discard read write close open flush next send emit on off once end log error
    warn info debug json text abort cancel destroy start stop run wait lock unlock put size length len isEmpty contains
    equals hashCode stream iterator iter clone new unwrap collect each first last group parse resolve reject
    expect is_empty is_some is_none starts_with ends_with as_ref as_str as_bytes as_path deref display into to_string
    String Error Close Read Write Len Lock Unlock Add Get Set ToString Equals Contains Dispose`.split(/\s+/),
])

const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase()

function isMember(declared: Declared): boolean {
  const kind = parentOf(declared)?.definition.kind
  return declared.definition.owner !== undefined || (kind !== undefined && (hasInstances(kind) || kind === 'type'))
}

/** Whether a qualifier, as in `cart::total` or `Cart.total`, names the file or module of a definition. */
function isInModule(qualifier: string, declared: Declared): boolean {
  const { path } = declared.source
  const stem = nameOf(path).replace(/\..*/, '')
  const module = /^(?:mod|lib|core)$/.test(stem) ? nameOf(folderOf(path)) : stem
  return plain(ownerOf(declared) ?? module) === plain(qualifier)
}

/** A function of a script that is no module is global. */
function scriptGlobals(graph: Graph, from: Source, name: string): Declared[] {
  const isClassic = ({ facts }: Source): boolean =>
    facts.exports.length === 0 && !facts.sites.some(([relation]) => relation === 'imports')
  if (!isClassic(from) || name in globalThis) return []
  const all = graph.defining(name, undefined, reachableFrom(from))
  return nearest(
    from,
    all.filter(({ source, definition }) => definition.parent === NONE && isClassic(source)),
  )
}

/** An extension, or a Rust trait, can give methods to any type. So even a library's value may lead to the project. */
export function mayBeExtension(graph: Graph, from: Source, ref: Ref): boolean {
  const expression = from.facts.expressions[ref]
  const { modules } = from.language
  if (expression?.[0] !== 'member' || (modules !== 'names' && modules !== 'rust')) return false
  return graph.defining(expression[2], undefined, reachableFrom(from)).some(declared => {
    const { name, signature } = declared.definition
    const outer = parentOf(declared)?.definition.kind
    if (modules === 'rust') return outer === 'interface'
    // As `fun Int.twice()` in Kotlin, and `Twice(this int n)` in C#.
    return outer === 'extension' || signature.includes(`.${name}(`) || signature.includes('(this ')
  })
}

/** `isForeign` says that the receiver, as far as it was followed, is not the project's. */
export function guess(graph: Graph, from: Source, ref: Ref, isForeign: boolean): Declared[] {
  const expression = from.facts.expressions[ref]
  const { modules } = from.language
  if (expression?.[0] === 'global' && modules === 'script') return scriptGlobals(graph, from, expression[1])
  // A macro is seen without an import, and may hide the `use` that passes a name on.
  if (modules === 'rust' && expression?.[0] !== 'member' && !isForeign) {
    const all = graph.defining(referredName(from.facts, ref) ?? '', undefined, reachableFrom(from))
    return nearest(from, all.filter(isTopLevel))
  }
  if (expression?.[0] === 'first') return modules === 'names' ? guess(graph, from, expression[1], false) : []
  if (expression?.[0] !== 'member' || (isForeign && modules !== 'names')) return []
  const [, receiver, name] = expression
  const all = graph.defining(name, undefined, reachableFrom(from)).filter(({ definition }) => !definition.local)
  const qualifier = ['names', 'java', 'rust'].includes(modules) ? referredName(from.facts, receiver) : undefined
  const qualified = qualifier === undefined ? [] : all.filter(declared => isInModule(qualifier, declared))
  if (qualified.length > 0) return nearest(from, qualified)
  if (isForeign || COMMON_METHODS.has(name)) return []
  // Where a receiver can be a module, or a function can extend a type, a function may be meant as well.
  const isFunction = ({ definition }: Declared): boolean => modules === 'names' && isCallable(definition.kind)
  const candidates = all.filter(declared => isMember(declared) || isFunction(declared))
  const identity = (declared: Declared): string =>
    (modules === 'names' ? '' : declared.source.path) + fullName(declared)
  return groupBy(candidates, identity).size === 1 ? candidates : []
}
