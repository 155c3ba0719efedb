// Follows expressions across files. It is a shallow type checker: it answers only "whose member is this?".

import { type Expression, hasInstances, isCallable, isData, type Ref, type Use } from '../facts.ts'
import type { Graph } from '../graph.ts'
import type { Declared, Source } from '../source.ts'
import { Members } from './members.ts'
import type { ModulePaths } from './module-paths.ts'
import { Names } from './names.ts'
import { standardMember } from './standard-members.ts'
import {
  distinct,
  FOREIGN,
  FROM_LIBRARY,
  functionValue,
  type Generics,
  isOwn,
  type Later,
  type Value,
} from './values.ts'

/** Types may be recursive without end. Past these limits a value is unknown. */
const MAX_DEPTH = 120
const MAX_STEPS = 20_000

/** One query's evaluator. What it remembers is not kept for the next, which may see other files. */
export class Evaluator {
  readonly names: Names
  readonly members: Members
  private readonly known = new Map<Expression<Ref>, Value[]>()
  private readonly followsGenerics: boolean
  private depth = 0
  private steps = 0

  constructor(graph: Graph, paths: ModulePaths, { followsGenerics }: { followsGenerics: boolean }) {
    this.followsGenerics = followsGenerics
    this.names = new Names(graph, paths, this)
    this.members = new Members(graph, this)
  }

  evaluate(source: Source, ref: Ref | undefined, generics?: Generics): Value[] {
    const expression = ref === undefined ? undefined : source.facts.expressions[ref]
    if (!expression) return []
    const isPlain = !this.followsGenerics || expression[0] === 'import' || expression[0] === 'global'
    const applied = isPlain ? undefined : generics
    const known = applied?.known ?? this.known
    let values = known.get(expression)
    if (!values) {
      known.set(expression, [])
      values = this.bounded(() => this.compute(source, expression, applied))
      known.set(expression, values)
    }
    return values
  }

  bounded(compute: Later): Value[] {
    if (this.depth === 0) this.steps = 0
    if (this.depth > MAX_DEPTH || this.steps > MAX_STEPS) return []
    this.depth++
    const values = compute()
    this.steps += 1 + values.length
    this.depth--
    return distinct(values)
  }

  /** Replaces each variable, property and function by what it holds. */
  contents(values: Value[]): Value[] {
    return values.flatMap(value => {
      if (value.is !== 'definition') return value
      const { source, definition } = value.declared
      if (!isData(definition.kind) && !isCallable(definition.kind)) return value
      return this.bounded(() => this.contents(this.evaluate(source, definition.type, value.generics)))
    })
  }

  member(values: Value[], name: string, use?: Use): Value[] {
    return this.bounded(() => {
      const held = this.contents(values)
      const found = [
        ...values.flatMap(value => this.members.attachedToVariable(value, name)),
        ...held.flatMap(value => this.memberOf(value, name, use)),
      ]
      if (name === 'bind' && !found.some(isOwn) && held.some(value => value.is === 'function'))
        return functionValue(() => values)
      if (found.some(isOwn) || held.some(value => value.is === 'field' && value.name === name)) return found
      return [...found, ...standardMember(held, name)]
    })
  }

  private memberOf(value: Value, name: string, use?: Use): Value[] {
    switch (value.is) {
      case 'definition':
      case 'instance':
        return this.members.of(value.declared, name, value.generics, use)
      case 'module':
        return this.names.inModule(value.from, value.specifier, name)
      case 'field':
        return value.name === name ? value.value() : []
      case 'foreign':
        return [value]
      default:
        return []
    }
  }

  private compute(source: Source, expression: Expression<Ref>, generics?: Generics): Value[] {
    const at = (ref: Ref | undefined): Value[] => this.evaluate(source, ref, generics)
    const later =
      (ref: Ref): Later =>
      () =>
        at(ref)
    switch (expression[0]) {
      case 'definition': {
        const declared = source.declared[expression[1]]
        return declared ? [{ is: 'definition', declared, generics }] : []
      }
      case 'import': {
        const [, specifier, name] = expression
        return name === '*' ? [{ is: 'module', from: source, specifier }] : this.names.inModule(source, specifier, name)
      }
      case 'global':
        return this.names.global(source, expression[1])
      case 'member':
        return this.member(at(expression[1]), expression[2], expression[3])
      case 'result': {
        const [, callee, ...typeArguments] = expression
        return at(callee).flatMap(value => this.resultOf(value, typeArguments.map(later)))
      }
      case 'instance': {
        const [, type, ...typeArguments] = expression
        return this.instancesOf(at(type), typeArguments.map(later))
      }
      case 'generic': {
        if (!this.followsGenerics) return []
        const given = typeArgument(generics, source.declared[expression[1]], expression[2])?.() ?? []
        return given.length > 0 ? given : at(expression[3])
      }
      case 'super':
        return this.members.basesOf(source.declared[expression[1]], generics)
      case 'function': {
        const [, result, ...parameters] = expression
        const last = parameters.at(-1)
        const takesMany = last !== undefined && source.facts.expressions[last]?.[0] === 'rest'
        return functionValue(later(result), position => at(parameters[position] ?? (takesMany ? last : undefined)))
      }
      case 'parameter':
        return this.signatures(at(expression[1])).flatMap(value => this.parameterOf(value, expression[2]))
      case 'list':
        return [{ is: 'list', items: later(expression[1]) }]
      case 'rest':
      case 'element':
        return this.signatures(at(expression[1])).flatMap(value => (value.is === 'list' ? value.items() : []))
      case 'field':
        return [{ is: 'field', name: expression[1], value: later(expression[2]) }]
      case 'either': {
        const [, ...options] = expression
        return options.flatMap(at)
      }
      case 'first': {
        const preferred = at(expression[1])
        return preferred.some(value => value.is === 'definition') ? preferred : at(expression[2])
      }
      case 'foreign':
        return FOREIGN
    }
  }

  /** The contents of values, with the call and index signatures of named types, and what a CommonJS module is. */
  private signatures(values: Value[]): Value[] {
    return this.bounded(() =>
      this.contents(values).flatMap(value => {
        if (value.is === 'module') return this.signatures(this.wholeExport(value))
        if (value.is !== 'instance') return value
        const { declared, generics } = value
        const own = this.evaluate(declared.source, declared.definition.type, generics)
        if (declared.definition.kind !== 'interface') return [value, ...own]
        return [...own, ...this.signatures(this.members.basesOf(declared, generics))]
      }),
    )
  }

  wholeExport({ from, specifier }: Value & { is: 'module' }): Value[] {
    if (from.language.modules !== 'script') return []
    return this.names.inModule(from, specifier, 'default').filter(value => value.is !== 'module')
  }

  private resultOf(callee: Value, typeArguments: Later[]): Value[] {
    if (callee.is === 'definition' && this.members.isPrototyped(callee.declared)) return [callee]
    const applied = callee.is === 'definition' ? { ...callee, generics: apply(callee, typeArguments) } : callee
    return this.signatures([applied]).flatMap(value => {
      switch (value.is) {
        case 'function':
          return value.result()
        case 'definition':
          return value.declared.definition.kind === 'interface' ? [] : this.instancesOf([value], typeArguments)
        case 'instance':
          // `cls()` in Python, and `Self {}` elsewhere.
          return value.declared.source.language.modules === 'script' ? [] : value
        default:
          return isOwn(value) ? [] : FROM_LIBRARY
      }
    })
  }

  private parameterOf(callee: Value, position: number): Value[] {
    if (callee.is === 'function') return callee.parameter(position)
    if (callee.is !== 'definition') return []
    const constructors = this.contents(this.members.of(callee.declared, 'constructor', callee.generics))
    return constructors.flatMap(value => (value.is === 'function' ? value.parameter(position) : []))
  }

  private instancesOf(types: Value[], typeArguments: Later[]): Value[] {
    const isType = (value: Value): boolean =>
      value.is === 'definition' && /^(?:type|interface|class)$/.test(value.declared.definition.kind)
    return (types.some(isType) ? types.filter(isType) : this.contents(types)).flatMap((value): Value[] => {
      if (value.is === 'foreign' && typeArguments.length > 0) return FROM_LIBRARY
      if (value.is !== 'definition') return [value]
      const { declared } = value
      const generics = apply(value, typeArguments)
      const { kind, type } = declared.definition
      if (hasInstances(kind) || kind === 'module') return [{ is: 'instance', declared, generics }]
      return this.evaluate(declared.source, type, generics)
    })
  }
}

function apply({ declared, generics }: Value & { is: 'definition' }, values: Later[]): Generics | undefined {
  return values.length > 0 ? { owner: declared.definition, values, outer: generics, known: new Map() } : generics
}

function typeArgument(
  generics: Generics | undefined,
  owner: Declared | undefined,
  position: number,
): Later | undefined {
  if (!generics) return undefined
  return generics.owner === owner?.definition
    ? generics.values[position]
    : typeArgument(generics.outer, owner, position)
}
