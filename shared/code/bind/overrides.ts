import { type Declared, isConstructor, parentOf } from '../source.ts'
import type { Binder } from './binder.ts'
import { definitionsIn } from './values.ts'

/** The members of base types and interfaces that a method stands in for. A call of one of them may reach it. */
export function overridden(binder: Binder, method: Declared): Declared[] {
  const found = new Set([method])
  for (const member of found) {
    if (isConstructor(member) || member.definition.kind !== 'method') continue
    for (const base of [...declaredBases(binder, member), ...goInterfaceMethods(binder, member)]) found.add(base)
  }
  return [...found].slice(1)
}

function typesOf({ evaluator }: Binder, member: Declared): Declared[] {
  const { owner } = member.definition
  const parent = parentOf(member)
  return owner ? definitionsIn(evaluator.names.global(member.source, owner)) : parent ? [parent] : []
}

function declaredBases(binder: Binder, member: Declared): Declared[] {
  const { evaluator } = binder
  const { name, bases, arity } = member.definition
  if (bases) return definitionsIn(bases.flatMap(base => evaluator.evaluate(member.source, base)))
  const baseTypes = typesOf(binder, member).flatMap(type => evaluator.members.basesOf(type))
  const inBases = definitionsIn(baseTypes.flatMap(base => evaluator.member([base], name, arity ?? 'method')))
  return inBases.filter(({ definition }) => definition.arity === arity)
}

/** A Go type implements each interface whose methods it has, without saying so. */
function goInterfaceMethods(binder: Binder, member: Declared): Declared[] {
  const { source, definition } = member
  const [type] = source.language.modules === 'go' && definition.owner ? typesOf(binder, member) : []
  if (!type) return []
  const has = ({ definition: { name } }: Declared): boolean =>
    definitionsIn(binder.evaluator.members.of(type, name)).length > 0
  return binder.graph
    .defining(definition.name, undefined, file => file.language === source.language)
    .filter(other => parentOf(other)?.definition.kind === 'interface')
    .filter(other => other.source.declared.filter(sibling => parentOf(sibling) === parentOf(other)).every(has))
}
