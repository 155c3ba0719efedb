// Turns the matches of any language's query into facts.
import type { QueryMatch } from 'web-tree-sitter'
import { type Definition, type Facts, isCallable, type Relation } from '../../facts.ts'
import type { Language } from '../../languages.ts'
import { Lines } from '../../lines.ts'
import { assign, type Draft, draft, FactsDraft, member } from '../draft.ts'
import { chainValue, typeValue, useAt } from './chains.ts'
import { definitionOf, variableOf } from './definitions.ts'
import { chainBefore } from './groups.ts'
import { type Match, plainMatches, type Span } from './matches.ts'
import { Scope } from './scopes.ts'
import { usedNames } from './use-tree.ts'

export function readMatches(matches: QueryMatch[], text: string, language: Language): Facts {
  return new Reader(text, language).read(plainMatches(matches, text))
}

/** A variable takes its value only after the calls that make the value. */
function takesEffectAt({ subject, captures }: Match): number {
  if (captures.call || captures.method || captures.passed || captures.block) return subject.start
  return Math.max(subject.end, (captures.value ?? captures.items ?? subject).end)
}

class Reader {
  private readonly facts = new FactsDraft()
  private readonly lines: Lines
  private readonly language: Language
  /** Whether other files reach this one's names through it. Elsewhere a package or the project shares them. */
  private readonly isModule: boolean
  private readonly file: Scope
  private readonly variables = new Map<string, Definition<Draft>>()

  constructor(text: string, language: Language) {
    this.lines = new Lines(text)
    this.language = language
    this.isModule = language.modules === 'python' || language.modules === 'rust'
    this.file = new Scope(language)
  }

  read(matches: Match[]): Facts {
    for (const match of matches) this.define(match)
    for (const match of matches) this.import(match)
    for (const match of matches) this.constrain(match)
    for (const match of matches.toSorted((a, b) => takesEffectAt(a) - takesEffectAt(b))) this.use(match)
    if (this.isModule) this.facts.exports.push(...this.file.names)
    return { ...this.facts.finish(), package: matches.find(match => match.captures.package)?.subject.text }
  }

  private define(match: Match): void {
    const { definition: node, body } = match.captures
    if (!node) return
    const outer = this.file.at(match.subject.start)
    const definition = definitionOf(match, node, outer, this.lines)
    // In C++, `Cart cart(a, b);` inside a function reads as a prototype.
    if (definition.prototype && definition.local) return
    const index = this.add(definition, outer)
    new Scope(this.language, { index, definition, outer, start: node.start, end: Math.max(node.end, body?.end ?? 0) })
  }

  private add(definition: Definition<Draft>, outer: Scope): number {
    const index = this.facts.definitions.push(definition) - 1
    const isShared = outer === this.file && !this.isModule
    const isNamedElsewhere = definition.owner || definition.prototype || definition.kind === 'extension'
    if (!isShared && !isNamedElsewhere) outer.declare(definition.name, draft('definition', index))
    return index
  }

  private import({ captures, subject }: Match): void {
    if (captures['import.tree']) this.importTree(subject)
    if (captures['import.module']) this.file.declare(subject.text, draft('import', '.', subject.text))
    const source = captures['import.source']?.text
    if (source === undefined) return
    const scope = this.file.at(subject.start)
    const name = captures['import.name']?.text
    const value = draft('import', source, name ?? '*')
    this.site('imports', subject.start, value)
    const alias = captures['import.alias']?.text ?? name
    if (captures['import.all']) this.facts.exports.push(['*', value])
    else if (alias) scope.declare(alias, value)
    else if (this.language.modules === 'go') scope.declare(goPackageName(source), value)
    else {
      const [root = source] = source.split('.')
      scope.declare(root, draft('import', root, '*'))
    }
  }

  private importTree(tree: Span): void {
    const scope = this.file.at(tree.start)
    for (const { path, alias, offset } of usedNames(tree.text)) {
      const value = scope.rustPath(path)
      this.site('imports', tree.start + offset, value)
      if (alias === '*') this.facts.exports.push(['*', value])
      else if (alias !== path.join()) scope.declare(alias, value)
    }
  }

  /** A type parameter stands for its bound. It is known before the result type that names it is read. */
  private constrain({ captures: { generic, type } }: Match): void {
    if (!generic) return
    const scope = this.file.at(generic.start)
    const known = scope.typeParameters.get(generic.text)
    scope.typeParameters.set(generic.text, known ?? (type && typeValue(type.text, scope)))
  }

  private use(match: Match): void {
    const { captures, subject } = match
    const scope = this.file.at(subject.start)
    scope.closeBlocksBefore(takesEffectAt(match))
    const holdsLocals = scope.isFunction || scope.isInBlock
    if (captures.definition) this.giveType(match, scope)
    else if (captures.call || captures.method) this.site('calls', subject.start, this.callee(match, scope))
    else if (captures.macro) this.site('calls', subject.start, scope.resolve(`${subject.text}!`))
    else if (captures.block) scope.openBlock(subject.end)
    else if (captures.passed) this.pass(subject, scope)
    else if (captures.extends || captures.implements) this.inherit(match, scope)
    else if (captures.return) assign(scope.returned, chainValue(subject.text, scope))
    else if (captures.field) this.assignField(match, scope)
    else if (captures.variable && !holdsLocals) this.defineVariable(match, scope, this.valueOf(match, scope))
    else if ((captures.variable || captures.local) && (holdsLocals || !scope.isType))
      scope.setVariable(subject.text, this.valueOf(match, scope))
  }

  private giveType(match: Match, scope: Scope): void {
    const { definition } = scope
    if (!definition || definition.name !== match.subject.text.slice(-definition.name.length)) return
    const type = this.valueOf(match, scope) ?? scope.returned
    definition.type = isCallable(definition.kind) ? draft('function', type) : type
  }

  private callee({ captures: { receiver, method }, subject }: Match, scope: Scope): Draft {
    const { text } = this.lines
    const before = method
      ? chainBefore(text, subject.start)
      : text.slice(receiver?.start ?? subject.start, subject.start)
    const written = useAt(text, subject.end, scope)
    const use = written === 'field' ? 'method' : written
    if (!before) {
      const called = scope.resolve(subject.text, use)
      // `cls()`, `new self()` and `Self {}` construct the class.
      return this.language.self.includes(subject.text) && called?.is[0] === 'instance' ? called.is[1] : called
    }
    const whole = before.endsWith('::') ? chainValue(before + subject.text, scope) : undefined
    return whole ?? member(chainValue(receiver?.text ?? before.slice(0, -1).trimEnd(), scope), subject.text, use)
  }

  private pass({ text, start }: Span, scope: Scope): void {
    if (!scope.isVariable(text)) this.site('passes', start, chainValue(text, scope))
  }

  private inherit({ captures, subject }: Match, { definition, outer, isFunction }: Scope): void {
    if (!definition || !outer || isFunction) return
    const base = typeValue(subject.text, outer)
    definition.bases = [...(definition.bases ?? []), base]
    this.site(captures.extends ? 'extends' : 'implements', subject.start, base)
  }

  private valueOf({ captures: { type, value, items } }: Match, scope: Scope): Draft {
    const declared = type && typeValue(type.text, scope)
    if (declared) return declared
    return items ? draft('element', chainValue(items.text, scope)) : value && chainValue(value.text, scope)
  }

  private assignField(match: Match, scope: Scope): void {
    const { owner } = scope
    if (owner?.isType && this.language.self.includes(match.captures.receiver?.text ?? '')) {
      this.defineVariable(match, owner, this.valueOf(match, scope))
    }
  }

  private defineVariable(match: Match, scope: Scope, value: Draft): void {
    const key = `${scope.index} ${match.subject.text}`
    let variable = this.variables.get(key)
    if (!variable) {
      if (match.captures.field && scope.names.has(match.subject.text)) return
      variable = { ...variableOf(match, scope, this.lines), type: draft('either') }
      this.variables.set(key, variable)
      this.add(variable, scope)
    }
    assign(variable.type, value)
  }

  private site(relation: Relation, offset: number, target: Draft): void {
    this.facts.sites.push([relation, this.lines.numberAt(offset), this.file.at(offset).index, target])
  }
}

/** `yaml` of `gopkg.in/yaml.v3`, and `redis` of `example.com/go-redis/v9`. */
function goPackageName(path: string): string {
  const folder =
    path
      .replace(/[/.]v\d+$/, '')
      .split('/')
      .at(-1) ?? path
  return folder.replace(/^go-|[-.]go$/g, '').replaceAll('-', '')
}
