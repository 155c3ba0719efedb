import { type Definition, hasInstances, isCallable, NONE, type Use } from '../../facts.ts'
import type { Language } from '../../languages.ts'
import { assign, type Draft, draft, member } from '../draft.ts'

interface Block {
  end: number
  variables: Map<string, Draft>
}

/** A file, or a definition in it. It is read in order, and knows the variables of the place that has been reached. */
export class Scope {
  readonly names = new Map<string, Draft>()
  readonly typeParameters = new Map<string, Draft>()
  readonly inner: Scope[] = []
  /** What the function returns, where it declares no type. */
  readonly returned = draft('either')
  readonly language: Language
  readonly index: number = NONE
  readonly definition: Definition<Draft> | undefined
  readonly outer: Scope | undefined
  readonly start: number = 0
  readonly end: number = Number.POSITIVE_INFINITY
  /** Innermost first. The last is the scope's own, which is the only one where a query marks no blocks. */
  private readonly blocks: [Block, ...Block[]] = [{ end: Number.POSITIVE_INFINITY, variables: new Map() }]

  constructor(language: Language, place?: Pick<Scope, 'index' | 'definition' | 'outer' | 'start' | 'end'>) {
    this.language = language
    Object.assign(this, place)
    this.outer?.inner.push(this)
  }

  get isType(): boolean {
    return this.definition !== undefined && hasInstances(this.definition.kind)
  }

  get isFunction(): boolean {
    return this.definition !== undefined && (isCallable(this.definition.kind) || this.definition.kind === 'property')
  }

  get isInBlock(): boolean {
    return this.blocks.length > 1
  }

  /** The nearest scope that `this` belongs to. */
  get owner(): Scope | undefined {
    return this.isType || this.definition?.owner || this.definition?.kind === 'module' ? this : this.outer?.owner
  }

  /** The innermost scope around an offset. */
  at(offset: number): Scope {
    let low = 0
    let high = this.inner.length
    while (low < high) {
      const middle = (low + high) >> 1
      if ((this.inner[middle]?.start ?? 0) <= offset) low = middle + 1
      else high = middle
    }
    const inner = this.inner[low - 1]
    return inner && offset < inner.end ? inner.at(offset) : this
  }

  declare(name: string, value: Draft): void {
    if (!this.names.has(name)) this.names.set(name, draft('either'))
    assign(this.names.get(name), value)
  }

  openBlock(end: number): void {
    this.blocks.unshift({ end, variables: new Map() })
  }

  closeBlocksBefore(offset: number): void {
    while (this.blocks[0].end <= offset) this.blocks.shift()
    this.outer?.closeBlocksBefore(offset)
  }

  setVariable(name: string, value: Draft): void {
    const { variables } = this.blocks[0]
    // `cart = None` says nothing new of a variable, and a loop at the top of a file hides no definition.
    if (value || this.isInBlock || !(variables.has(name) || this.names.has(name))) variables.set(name, value)
  }

  isVariable(name: string): boolean {
    return this.blocks.some(({ variables }) => variables.has(name))
  }

  resolve(name: string, use?: Use): Draft {
    const { owner, language } = this
    if (owner && language.self.includes(name)) return owner.self()
    if (owner && name === language.base && !this.isVariable(name)) return draft('super', owner.index)
    return this.lookUp(name, use)
  }

  /** A name with its package or module, in a language where that needs no import. */
  resolveQualified(path: string): Draft {
    const { modules } = this.language
    if (modules === 'java' && path.includes('.')) {
      const dot = path.lastIndexOf('.')
      return draft('import', path.slice(0, dot), path.slice(dot + 1))
    }
    return modules === 'rust' && path.includes('::') ? this.rustPath(path.split('::')) : undefined
  }

  /** Paths are followed from the top of the file, so one that starts in an inner scope is first brought there. */
  rustPath([root = '', ...rest]: string[]): Draft {
    const { outer } = this
    if (!outer) {
      const name = rest.pop() ?? '*'
      return draft('import', [root, ...rest].join('::'), name)
    }
    const isModule = this.definition?.kind === 'module'
    if (isModule && root === 'super') return outer.rustPath(rest[0] === 'super' ? rest : ['self', ...rest])
    const isOwn = isModule && root === 'self'
    if (isOwn || (!this.isType && this.names.has(root))) {
      const start = isOwn ? draft('definition', this.index) : this.names.get(root)
      return rest.reduce((value, name) => member(value, name, 'method'), start)
    }
    return outer.rustPath([root, ...rest])
  }

  private self(): Draft {
    const { definition } = this
    if (definition?.kind === 'module') return draft('definition', this.index)
    const elsewhere = definition?.kind === 'extension' ? definition.name : definition?.owner
    return draft('instance', elsewhere ? this.typeNamed(elsewhere) : draft('definition', this.index))
  }

  private typeNamed(name: string): Draft {
    return this.language.modules === 'rust' ? this.lookUp(name) : draft('global', name)
  }

  private lookUp(name: string, use?: Use): Draft {
    const { language, outer } = this
    const skipsVariables = language.modules === 'java' && use !== 'field'
    const block = skipsVariables ? undefined : this.blocks.find(({ variables }) => variables.has(name))
    if (block) return block.variables.get(name)
    if (this.typeParameters.has(name)) return this.typeParameters.get(name)
    if (!outer) return this.names.get(name) ?? draft('global', name)
    if (!this.isType && this.names.has(name)) return this.names.get(name)
    const outside = outer.lookUp(name, use)
    const seesMembers = language.implicitSelf && (this.isType || this.definition?.owner)
    return seesMembers ? draft('first', member(this.self(), name, use), outside) : outside
  }
}
