// Rust's tree of modules. Each file is one, and hangs where another file declares it with `mod`.

import { cached } from '../../base/maps.ts'
import { isCallable } from '../facts.ts'
import type { Graph } from '../graph.ts'
import { folderOf, nameOf, pathIn } from '../relative-paths.ts'
import type { Source } from '../source.ts'
import type { Evaluator } from './evaluator.ts'
import type { ModulePaths } from './module-paths.ts'
import { FOREIGN, type Value } from './values.ts'

const asValue = (from: Source | undefined): Value[] => (from ? [{ is: 'module', from, specifier: 'self' }] : [])
const isFunction = (value: Value): boolean => value.is === 'definition' && isCallable(value.declared.definition.kind)

function declares(source: Source | undefined, module: string): boolean {
  return !!source?.facts.expressions.some(each => each[0] === 'import' && each[1] === '.' && each[2] === module)
}

export class RustModules {
  private readonly graph: Graph
  private readonly paths: ModulePaths
  private readonly evaluator: Evaluator
  private readonly parents = new Map<Source, Source | undefined>()

  constructor(graph: Graph, paths: ModulePaths, evaluator: Evaluator) {
    this.graph = graph
    this.paths = paths
    this.evaluator = evaluator
  }

  /** The specifier is a path such as `crate::cart`, or `.` for a module that the file declares. */
  inModule(from: Source, specifier: string, name: string): Value[] {
    if (specifier === '.') return asValue(this.childOf(from, name))
    if (specifier === 'self')
      return name === 'super' ? asValue(this.parentOf(from)) : this.evaluator.names.exported(from, name)
    const [first = '', ...rest] = specifier.split('::')
    const last = rest.reduce((values, part) => this.step(values, part), this.start(from, first))
    return this.evaluator.member(last, name)
  }

  private start(from: Source, name: string): Value[] {
    if (name === 'self') return asValue(from)
    if (name === 'crate') return asValue(this.rootOf(from))
    const own = this.step(asValue(from), name)
    if (name === 'super' || !own.every(isFunction)) return own
    const library = this.paths.crate(name)
    if (library !== undefined) return asValue(this.graph.source(library))
    // A file that is half written may not declare its module yet.
    return this.fileBeside(from, name) ? [] : FOREIGN
  }

  /** A module comes first, since after `use cart::cart` its name also means a function, which is found through it. */
  private step(values: Value[], name: string): Value[] {
    const children = values.flatMap(value =>
      value.is === 'module' && value.specifier === 'self' ? asValue(this.childOf(value.from, name)) : [],
    )
    return children.length > 0 ? children : this.evaluator.member(values, name)
  }

  private childOf(source: Source, name: string): Source | undefined {
    const path = this.fileBeside(source, name)
    return path && declares(source, name) ? this.graph.source(path) : undefined
  }

  private fileBeside({ path }: Source, name: string): string | undefined {
    const folders = [path.slice(0, -'.rs'.length), folderOf(path)]
    const files = folders.flatMap(folder => [pathIn(folder, `${name}.rs`), pathIn(folder, `${name}/mod.rs`)])
    return files.find(file => this.graph.file(file))
  }

  private parentOf(source: Source): Source | undefined {
    return cached(this.parents, source, () => {
      const stem = source.path.replace(/(?:\/mod)?\.rs$/, '')
      const [folder, name] = [folderOf(stem), nameOf(stem)]
      const isParent = (path: string): boolean => path !== source.path && declares(this.graph.source(path), name)
      const usual = [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map(file => pathIn(folder, file))]
      const beside = (): string[] =>
        this.graph.mentioning(name).flatMap(({ path }) => (folderOf(path) === folder ? path : []))
      const path = usual.find(isParent) ?? beside().find(isParent)
      return path ? this.graph.source(path) : undefined
    })
  }

  private rootOf(source: Source): Source | undefined {
    const line = new Set([source])
    for (const module of line) line.add(this.parentOf(module) ?? module)
    return [...line].at(-1)
  }
}
