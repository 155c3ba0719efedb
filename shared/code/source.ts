import { groupBy } from '../base/maps.ts'
import { type Definition, type Facts, ownerName, qualifiedName } from './facts.ts'
import type { Language } from './languages.ts'

/** A definition together with its file. */
export interface Declared {
  source: Source
  index: number
  definition: Definition
}

/** A file whose facts have been loaded. */
export class Source {
  readonly path: string
  readonly language: Language
  readonly facts: Facts
  readonly declared: Declared[]
  private byName: Map<string, Declared[]> | undefined

  constructor(path: string, language: Language, facts: Facts) {
    this.path = path
    this.language = language
    this.facts = facts
    this.declared = facts.definitions.map((definition, index) => ({ source: this, index, definition }))
  }

  named(name: string): Declared[] {
    this.byName ??= groupBy(this.declared, ({ definition }) => definition.name)
    return this.byName.get(name) ?? []
  }
}

export const parentOf = ({ source, definition }: Declared): Declared | undefined => source.declared[definition.parent]
export const fullName = ({ source, definition }: Declared): string => qualifiedName(source.facts, definition)
export const ownerOf = ({ source, definition }: Declared): string | undefined => ownerName(source.facts, definition)

/** Overloads and clauses share this. */
export const identityOf = (declared: Declared): string => `${declared.source.path} ${fullName(declared)}`

/** In Java and its kin a constructor has the name of its class. */
export const isNamedAfterOwner = (member: Declared): boolean =>
  member.definition.kind === 'method' && member.definition.name === ownerOf(member)

export const isConstructor = (member: Declared): boolean =>
  isNamedAfterOwner(member) || member.definition.name === member.source.language.constructorName

/** Orders paths alike on every system. */
export const byPath = (a: { path: string }, b: { path: string }): number =>
  a.path < b.path ? -1 : a.path > b.path ? 1 : 0
