import { isCallable, isData, type Ref, referredName, type Site } from '../facts.ts'
import type { Graph } from '../graph.ts'
import { type Declared, isConstructor, parentOf, type Source } from '../source.ts'
import { Evaluator } from './evaluator.ts'
import { guess, mayBeExtension } from './guess.ts'
import type { ModulePaths } from './module-paths.ts'
import { isOwn, type Value } from './values.ts'

export interface Binding {
  targets: Declared[]
  /** Bound by name, and not by an import or a type. */
  isLikely: boolean
  /** Nothing is known of the callee, so it may be any definition of its name. */
  isUnbound: boolean
}

export interface Reference {
  source: Source
  site: Site
  isLikely: boolean
}

export interface References {
  bound: Reference[]
  /** Calls of the same name that may or may not be to this definition. */
  unbound: Reference[]
}

/** Binds sites to definitions, for one query. */
export class Binder {
  readonly evaluator: Evaluator
  /** Type arguments seldom decide a member, and without them far more results are shared. So this one goes first. */
  private readonly quickEvaluator: Evaluator
  readonly graph: Graph

  constructor(graph: Graph, paths: ModulePaths) {
    this.graph = graph
    this.evaluator = new Evaluator(graph, paths, { followsGenerics: true })
    this.quickEvaluator = new Evaluator(graph, paths, { followsGenerics: false })
  }

  bind(source: Source, [relation, , , target]: Site): Binding {
    const expression = source.facts.expressions[target]
    const ref = expression?.[0] === 'instance' && relation !== 'calls' ? expression[1] : target
    const quick = this.quickEvaluator.evaluate(source, ref)
    const values =
      quick.length > 0 || source.language.modules !== 'script' ? quick : this.evaluator.evaluate(source, ref)
    const named = this.targetsIn(values, relation !== 'imports')
    const targets = relation === 'calls' ? mostCallable(named) : named
    if (targets.length > 0) {
      const isLikely = source.language.modules === 'names' && targets.every(declared => declared.source !== source)
      return { targets, isLikely, isUnbound: false }
    }
    if (relation !== 'calls' || values.some(isOwn)) return { targets, isLikely: false, isUnbound: false }
    const isForeign = values.length > 0 && !mayBeExtension(this.graph, source, ref)
    const guessed = guess(this.graph, source, ref, isForeign)
    const mayBeOwn = !isForeign || values.some(value => value.is === 'foreign' && value.mayBeOwn)
    return { targets: guessed, isLikely: true, isUnbound: guessed.length === 0 && mayBeOwn }
  }

  /** Every site that leads to one of these definitions, under whatever name. A constructor is called as its class. */
  referencesTo(definitions: Declared[]): References {
    const classes = definitions.filter(isConstructor).flatMap(member => parentOf(member) ?? [])
    const wanted = new Set([...definitions, ...classes])
    const { names, sources } = this.namesOf(wanted)
    const found: References = { bound: [], unbound: [] }
    for (const source of sources) {
      for (const site of source.facts.sites) {
        const name = referredName(source.facts, site[3]) ?? ''
        if (!names.has(name)) continue
        const { targets, isLikely, isUnbound } = this.bind(source, site)
        const reaches = (target: Declared): boolean =>
          wanted.has(target) && (site[0] === 'calls' || !classes.includes(target))
        if (targets.some(reaches)) found.bound.push({ source, site, isLikely })
        else if (isUnbound && name === definitions[0]?.definition.name) found.unbound.push({ source, site, isLikely })
      }
    }
    return found
  }

  /** With `throughAliases`, `const short = longName` also stands for what it was given. */
  private targetsIn(values: Value[], throughAliases: boolean): Declared[] {
    const found = new Set<Declared>()
    const pending = values.flatMap(value =>
      value.is === 'module' && throughAliases ? this.evaluator.wholeExport(value) : value,
    )
    for (const value of pending) {
      if (value.is !== 'definition' || found.has(value.declared)) continue
      const { source, definition } = value.declared
      found.add(value.declared)
      const isAlias = throughAliases && isData(definition.kind) && this.isPath(source, definition.type)
      if (isAlias) pending.push(...this.evaluator.evaluate(source, definition.type))
    }
    return [...found]
  }

  private isPath({ facts }: Source, ref: Ref | undefined): boolean {
    return ref !== undefined && facts.expressions[ref]?.[0] !== 'instance' && referredName(facts, ref) !== undefined
  }

  /** All the names that the definitions go by, through renaming exports and aliases, and the files that use one. */
  private namesOf(wanted: Set<Declared>): { names: Set<string>; sources: Set<Source> } {
    const names = new Set([...wanted].map(({ definition }) => definition.name))
    const sources = new Set<Source>()
    const families = new Set([...wanted].map(({ source }) => source.language.family))
    for (const name of names) {
      for (const file of this.graph.mentioning(name)) {
        if (!families.has(file.language.family)) continue
        const source = this.graph.load(file)
        sources.add(source)
        for (const [alias, ref] of aliasesIn(source, name)) {
          if (names.has(alias)) continue
          if (this.targetsIn(this.evaluator.evaluate(source, ref), true).some(target => wanted.has(target)))
            names.add(alias)
        }
      }
    }
    return { names, sources }
  }
}

/** The exports, variables and fields of a file whose value may be `name`. */
function aliasesIn({ facts }: Source, name: string): [alias: string, value: Ref][] {
  const aliases = facts.exports.filter(([, ref]) => (referredName(facts, ref) ?? name) === name)
  for (const { name: alias, type } of facts.definitions) {
    if (type !== undefined && referredName(facts, type) === name) aliases.push([alias, type])
  }
  for (const expression of facts.expressions) {
    if (expression[0] === 'field' && referredName(facts, expression[2]) === name)
      aliases.push([expression[1], expression[2]])
  }
  return aliases
}

/** A type or a field may share its name with the function that a call means. */
function mostCallable(targets: Declared[]): Declared[] {
  const values = targets.filter(({ definition }) => definition.kind !== 'interface' && definition.kind !== 'type')
  const hasMethod = values.some(
    ({ source, definition }) => isCallable(definition.kind) && source.language.modules === 'java',
  )
  if (hasMethod) return values.filter(({ definition }) => isCallable(definition.kind))
  return values.length > 0 ? values : targets
}
