// What a name at the top of a file means, under each language's rules for imports.

import { groupBy } from '../../base/maps.ts'
import { NONE } from '../facts.ts'
import type { Graph, IndexedFile } from '../graph.ts'
import { isTestPath } from '../languages.ts'
import { folderOf, nameOf } from '../relative-paths.ts'
import { wordsOf } from '../search/words.ts'
import { type Declared, ownerOf, parentOf, type Source } from '../source.ts'
import type { Evaluator } from './evaluator.ts'
import type { ModulePaths } from './module-paths.ts'
import { RustModules } from './rust-modules.ts'
import { definitionValues, FOREIGN, isOwn, type Value } from './values.ts'

export const isTopLevel = ({ definition }: Declared): boolean =>
  definition.parent === NONE && !definition.owner && definition.kind !== 'extension'
/** Any other specifier that leads nowhere is the project's own, and its calls are unbound. */
const PACKAGE_NAME = /^@?[a-z0-9_]/i
const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name)

/** The files in which a name alone may find a definition. Nothing but a test depends on a test. */
export function reachableFrom(source: Source): (file: IndexedFile) => boolean {
  const isTest = isTestPath(source.path)
  return file => file.language.family === source.language.family && (isTest || !file.isTest)
}

/** Of the definitions that share a name, those that a file most likely means. None, if that is not clear. */
export function nearest(from: Source, candidates: Declared[]): Declared[] {
  const bodies = candidates.filter(({ definition }) => !definition.prototype)
  const pool = bodies.length > 0 ? bodies : candidates
  const circles = [
    pool.filter(({ source }) => source === from),
    pool.filter(({ source }) => folderOf(source.path) === folderOf(from.path)),
    pool,
  ]
  const circle = circles.find(each => each.length > 0) ?? []
  return groupBy(circle, homeOf).size === 1 ? circle : []
}

/** A type may be written once for each platform, or in parts, in files that are all named after it. */
function homeOf(declared: Declared): string {
  const type = ownerOf(declared) ?? declared.definition.name
  return isCapitalised(type) && nameOf(declared.source.path).startsWith(`${type}.`) ? type : declared.source.path
}

export class Names {
  private readonly graph: Graph
  private readonly paths: ModulePaths
  private readonly evaluator: Evaluator
  private readonly rust: RustModules
  private readonly exports = new Map<string, Value[]>()

  constructor(graph: Graph, paths: ModulePaths, evaluator: Evaluator) {
    this.graph = graph
    this.paths = paths
    this.evaluator = evaluator
    this.rust = new RustModules(graph, paths, evaluator)
  }

  /** The file that a script or Python specifier leads to. */
  fileOf(from: Source, specifier: string): string | undefined {
    return from.language.modules === 'script'
      ? this.paths.script(from.path, specifier)
      : this.paths.python(from.path, specifier)
  }

  inModule(from: Source, specifier: string, name: string): Value[] {
    if (from.language.modules === 'java') return this.inJavaPackage(from, specifier, name)
    if (from.language.modules === 'rust') return this.rust.inModule(from, specifier, name)
    if (from.language.modules === 'go') {
      const folder = this.paths.go(specifier)
      return folder === undefined ? FOREIGN : this.inGoPackage(from, folder, name)
    }
    const path = this.fileOf(from, specifier)
    const source = path === undefined ? undefined : this.graph.source(path)
    const found = source ? this.exported(source, name) : []
    if (found.some(isOwn)) return found
    if (from.language.modules === 'python') {
      const inner = specifier.endsWith('.') ? specifier + name : `${specifier}.${name}`
      if (this.fileOf(from, inner)) return [{ is: 'module', from, specifier: inner }]
    } else if (source && name === 'default' && found.length === 0) return [{ is: 'module', from, specifier }]
    return source || !PACKAGE_NAME.test(specifier) ? found : FOREIGN
  }

  /** A name that its file neither declares nor imports by name. */
  global(from: Source, name: string): Value[] {
    switch (from.language.modules) {
      case 'script':
        return FOREIGN
      case 'python':
        return this.fromWildcards(from, name)
      case 'go':
        return this.orFromWildcards(this.inGoPackage(from, folderOf(from.path), name), from, name)
      case 'java': {
        const found = this.orFromWildcards(this.javaTypes(from, from.facts.package, name), from, name)
        if (found.length > 0) return found
        return isCapitalised(name) ? FOREIGN : []
      }
      case 'rust': {
        const found = this.exported(from, name)
        return found.length > 0 || this.graph.defining(name).length > 0 ? found : FOREIGN
      }
      case 'names':
        return this.byName(from, name)
    }
  }

  exported(source: Source, name: string): Value[] {
    const key = `${source.path}\0${name}`
    let values = this.exports.get(key)
    if (!values) {
      // Modules may pass each other on in a ring.
      this.exports.set(key, [])
      const refs = source.facts.exports.filter(([exported]) => exported === name)
      values = refs.flatMap(([, ref]) => this.evaluator.evaluate(source, ref))
      if (refs.length === 0 && (name !== 'default' || source.language.modules !== 'script'))
        values = this.fromWildcards(source, name)
      this.exports.set(key, values)
    }
    return values
  }

  private fromWildcards(source: Source, name: string): Value[] {
    for (const [exported, ref] of source.facts.exports) {
      const found = exported === '*' ? this.evaluator.member(this.evaluator.evaluate(source, ref), name) : []
      if (found.some(isOwn)) return found
    }
    return []
  }

  private orFromWildcards(found: Value[], from: Source, name: string): Value[] {
    return found.length > 0 ? found : this.fromWildcards(from, name)
  }

  private inGoPackage(from: Source, folder: string, name: string): Value[] {
    const isInPackage = (file: IndexedFile): boolean =>
      file.language === from.language && folderOf(file.path) === folder
    const found = this.graph.defining(name, undefined, isInPackage).filter(isTopLevel)
    // A folder of programs, each built on its own, defines the same names many times.
    const own = found.filter(({ source }) => source === from)
    return definitionValues(own.length > 0 ? own : found)
  }

  private javaTypes(from: Source, inPackage: string | undefined, name: string): Value[] {
    const types = this.graph.defining(name, undefined, reachableFrom(from)).filter(isTopLevel)
    const found = types.filter(({ source }) => source.language === from.language && source.facts.package === inPackage)
    const near = nearest(from, found)
    return definitionValues(near.length > 0 ? near : found)
  }

  /** The specifier is a package, or a class whose member is imported. */
  private inJavaPackage(from: Source, specifier: string, name: string): Value[] {
    const dot = specifier.lastIndexOf('.')
    const last = specifier.slice(dot + 1)
    if (dot > 0 && isCapitalised(last))
      return this.evaluator.member(this.inJavaPackage(from, specifier.slice(0, dot), last), name)
    const found = this.javaTypes(from, specifier, name)
    return found.length > 0 ? found : FOREIGN
  }

  /** A file that uses a module's names unqualified has named that module somewhere, to open or import it. */
  private isInOpenModule(from: Source, declared: Declared): boolean {
    const module = parentOf(declared)?.definition
    if (module?.kind !== 'module' || declared.definition.kind === 'extension') return false
    if (declared.source === from) return true
    const key = wordsOf(module.name).keys.at(-1)
    return (
      !/^tests?$/.test(module.name) &&
      key !== undefined &&
      this.graph.file(from.path)?.record.weightOf(key) !== undefined
    )
  }

  private byName(from: Source, name: string): Value[] {
    const isFree = (declared: Declared): boolean => isTopLevel(declared) || this.isInOpenModule(from, declared)
    const all = this.graph.defining(name, undefined, reachableFrom(from))
    if (all.length === 0) return isCapitalised(name) ? FOREIGN : []
    const free = all.filter(isFree)
    // A namespace may be opened in many files.
    return definitionValues(free.every(({ definition }) => definition.kind === 'module') ? free : nearest(from, free))
  }
}
