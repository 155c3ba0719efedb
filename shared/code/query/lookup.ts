import { Binder } from '../bind/binder.ts'
import { definitionsIn } from '../bind/values.ts'
import { hasInstances, isData } from '../facts.ts'
import type { IndexedFile } from '../graph.ts'
import { isTestPath } from '../languages.ts'
import { type Declared, isNamedAfterOwner, ownerOf, parentOf } from '../source.ts'
import type { Area, Context } from './context.ts'

/** `Class.method`, `pkg.Fn`, `Type::method` and `Class#method` alike. A private `#name` keeps its mark. */
function partsOf(symbol: string): string[] {
  return symbol
    .trim()
    .replace(/\(\)$/, '')
    .split(/\.|::|->|(?<=\w)#|\//)
    .filter(Boolean)
}

function qualifies(declared: Declared, qualifier: string): boolean {
  const owner = ownerOf(declared)
  if (owner !== undefined) return owner === qualifier
  const { path, facts } = declared.source
  // A module such as `Shop.Cart` is known by its last part.
  const { name, signature } = declared.definition
  if (signature.replaceAll('::', '.').includes(`${qualifier}.${name}`)) return true
  return facts.package?.split('.').at(-1) === qualifier || path.split(/[/.]/).slice(-3, -1).includes(qualifier)
}

/** Lower is more likely to be meant. */
function rank(declared: Declared): number {
  const { source, definition } = declared
  const drawbacks = [definition.local, isTestPath(source.path), isData(definition.kind), ownerOf(declared)]
  return drawbacks.reduce((sum: number, drawback) => 2 * sum + (drawback ? 1 : 0), 0)
}

/** The definitions that a name means, the likeliest first. */
export function definitionsNamed({ graph, paths }: Context, symbol: string, area: Area): Declared[] {
  const [name = '', qualifier] = partsOf(symbol).reverse()
  const isInArea = (file: IndexedFile): boolean => area.has(file.path)
  // Such as a Rust macro, whose mark may be left out.
  let found =
    [name, `${name}!`].map(each => graph.defining(each, undefined, isInArea)).find(all => all.length > 0) ?? []
  if (qualifier === undefined) found = found.filter(declared => !isNamedAfterOwner(declared))
  else found = found.filter(declared => qualifies(declared, qualifier))
  // In one file a bare name means the function, since a method of that name can be asked for with its class.
  const free = found.filter(
    declared => declared.source.path === area.path && ownerOf(declared) === undefined && !declared.definition.local,
  )
  if (free.length > 0) found = free
  if (found.length === 0 && qualifier !== undefined) {
    const { members } = new Binder(graph, paths).evaluator
    const types = graph.defining(qualifier, undefined, isInArea).filter(type => hasInstances(type.definition.kind))
    found = definitionsIn(types.flatMap(type => members.of(type, name)))
  }
  const whole = found.filter(({ definition }) => definition.kind !== 'extension' && !definition.prototype)
  return [...new Set(whole.length > 0 ? whole : found)].sort((a, b) => rank(a) - rank(b))
}

/** The definition itself, or the nearest around it that is not inside a function. */
export function nearestShared(declared: Declared): Declared {
  const parent = parentOf(declared)
  return declared.definition.local && parent ? nearestShared(parent) : declared
}
