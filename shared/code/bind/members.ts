import { isCallable, isData, type Use } from '../facts.ts'
import type { Graph } from '../graph.ts'
import { folderOf } from '../relative-paths.ts'
import { type Declared, isNamedAfterOwner, parentOf } from '../source.ts'
import type { Evaluator } from './evaluator.ts'
import { nearest, reachableFrom } from './names.ts'
import { definitionsIn, definitionValues, FOREIGN, functionValue, type Generics, isOwn, type Value } from './values.ts'

function fits({ definition: { kind, arity } }: Declared, use: Use | undefined): boolean {
  if (use === undefined) return true
  if (use === 'field') return !isCallable(kind)
  return !isData(kind) && (use === 'method' || arity === undefined || arity === use)
}

/** Finds the members of classes, interfaces and namespaces. */
export class Members {
  private readonly graph: Graph
  private readonly evaluator: Evaluator

  constructor(graph: Graph, evaluator: Evaluator) {
    this.graph = graph
    this.evaluator = evaluator
  }

  /** Its own, else one written elsewhere for it, else that of the first base that has one. */
  of(type: Declared, name: string, generics?: Generics, use?: Use): Value[] {
    const { modules, sharesMemberNames } = type.source.language
    const own = type.source
      .named(name)
      .filter(member => member.definition.parent === type.index && !isNamedAfterOwner(member))
    const isComplete = modules !== 'rust' && own.some(member => !member.definition.prototype)
    const found = isComplete ? own : [...own, ...this.writtenElsewhere(type, name)]
    const fitting = sharesMemberNames ? found.filter(member => fits(member, use)) : found
    if (fitting.length > 0) return definitionValues(fitting, generics)
    if (name === 'new' && modules === 'names') return functionValue(() => [{ is: 'instance', declared: type }])
    const inherited = this.inherited(type, name, generics, use)
    const isBetter = found.length === 0 || definitionsIn(inherited).some(member => fits(member, use))
    return isBetter ? inherited : definitionValues(found, generics)
  }

  private inherited(type: Declared, name: string, generics?: Generics, use?: Use): Value[] {
    let result: Value[] = []
    for (const base of this.basesOf(type, generics)) {
      // In Go, an embedded type is also a field of its own name.
      const isEmbedded = base.is === 'instance' && base.declared.definition.name === name
      if (isEmbedded && type.source.language.modules === 'go') return [base]
      const found = this.evaluator.member([base], name, use)
      if (found.some(isOwn)) return found
      if (found.length > 0) result = FOREIGN
    }
    return result
  }

  basesOf(type: Declared | undefined, generics?: Generics): Value[] {
    if (!type) return []
    const extensions = this.graph
      .defining(type.definition.name, undefined, reachableFrom(type.source))
      .filter(other => other.definition.kind === 'extension' && other !== type && this.extends(other, type))
    const bases = [type, ...extensions].flatMap(({ source, definition }) =>
      (definition.bases ?? []).flatMap(base => this.evaluator.evaluate(source, base, generics)),
    )
    return bases.filter(base => base.is !== 'instance' || base.declared !== type)
  }

  /** In JavaScript, `app.listen = function () {}` gives a member to a variable or a function. */
  attachedToVariable(value: Value, name: string): Value[] {
    if (value.is !== 'definition') return []
    const { source, definition } = value.declared
    if (!isData(definition.kind) && !isCallable(definition.kind)) return []
    return definitionValues(source.named(name).filter(member => member.definition.owner === definition.name))
  }

  /** A JavaScript function that serves as a class. Its instances are taken to be the function itself. */
  isPrototyped({ source, definition }: Declared): boolean {
    const isCandidate =
      source.language.modules === 'script' && definition.kind === 'function' && /^[A-Z]/.test(definition.name)
    return isCandidate && source.facts.definitions.some(member => member.owner === definition.name)
  }

  /** Whether an extension is for this type. Only in Rust can it be told from one for another of the same name. */
  private extends(extension: Declared | undefined, type: Declared): boolean {
    if (type.source.language.modules !== 'rust') return true
    if (extension?.definition.kind !== 'extension') return false
    const extended = this.evaluator.evaluate(extension.source, extension.definition.type)
    return extended.length === 0 || extended.some(value => value.is === 'instance' && value.declared === type)
  }

  private writtenElsewhere(type: Declared, name: string): Declared[] {
    const { source, definition } = type
    const all = this.graph
      .defining(name, definition.name, reachableFrom(source))
      .filter(member => !isNamedAfterOwner(member))
    switch (source.language.modules) {
      case 'script':
        return all.filter(member =>
          member.definition.owner ? member.source === source : parentOf(member)?.definition.kind === 'extension',
        )
      case 'go':
        return all.filter(member => member.definition.owner && folderOf(member.source.path) === folderOf(source.path))
      case 'rust':
        return all.filter(member => this.extends(parentOf(member), type))
      case 'names':
        return nearest(source, all)
      default:
        return []
    }
  }
}
