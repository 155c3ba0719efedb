// What one source file says, with no knowledge of any other. Names are bound across files at query time,
// so an edit replaces one file's facts and nothing else can go stale.

export type Kind =
  | 'function'
  | 'method'
  | 'class'
  | 'struct'
  | 'interface'
  | 'enum'
  | 'type'
  | 'module'
  /** Adds members to a type declared elsewhere: a Rust `impl`, a Swift `extension`, a TypeScript augmentation. */
  | 'extension'
  | 'variable'
  | 'property'

/** How a member is used, where that tells apart those of one name. A number is a call with that many arguments. */
export type Use = 'field' | 'method' | number

/** How a value comes about, as far as one file can tell. `R` refers to another expression. */
export type Expression<R> =
  | ['definition', index: number]
  /** The name `*` is the module itself. */
  | ['import', specifier: string, name: string]
  /** A name that the file does not declare. */
  | ['global', name: string]
  | ['member', of: R, name: string, use?: Use]
  /** What a call or construction gives. */
  | ['result', callee: R, ...typeArguments: R[]]
  /** A value of a named type. */
  | ['instance', type: R, ...typeArguments: R[]]
  /** A type parameter of the definition at `owner`. */
  | ['generic', owner: number, position: number, constraint: R]
  | ['super', owner: number]
  | ['function', result: R, ...parameters: R[]]
  /** The last parameter of a function that takes any number. */
  | ['rest', list: R]
  /** What a function expects at a position. It gives a callback's parameters their types. */
  | ['parameter', callee: R, position: number]
  | ['list', item: R]
  | ['element', list: R]
  /** An object with one member. */
  | ['field', name: string, value: R]
  /** A union, an intersection, or all the members of an object. */
  | ['either', ...options: R[]]
  /** The second counts only when the first leads to no definition. */
  | ['first', preferred: R, otherwise: R]
  /** A string, a number or another value that is surely not the project's. */
  | ['foreign']

/** An index into `Facts.expressions`, or `NONE`. */
export type Ref = number
/** No expression, or no enclosing definition. */
export const NONE = -1

export interface Definition<R = Ref> {
  name: string
  kind: Kind
  line: number
  endLine: number
  /** The index of the enclosing definition, which always comes earlier. */
  parent: number
  signature: string
  /** Its further signatures. */
  overloads?: { line: number; signature: string }[]
  /** How many arguments it takes, where that chooses among overloads. */
  arity?: number
  /** What it holds: a function's own type, a variable's value, an alias's meaning. */
  type?: R
  /** A type's bases. For a method of an object literal, the member of the object's type that it supplies. */
  bases?: R[]
  /** The type that it belongs to, when it is written outside that type, as a Go method is. */
  owner?: string
  /** Declared inside a function. */
  local?: true
  /** Only announces a function whose body is elsewhere, as a C header does. */
  prototype?: true
}

/** `passes` is a function handed on as a value. */
export type Relation = 'calls' | 'extends' | 'implements' | 'imports' | 'passes'

/** A place that refers to something. `from` is the index of the enclosing definition. */
export type Site<R = Ref> = [relation: Relation, line: number, from: number, target: R]

export interface Facts {
  definitions: Definition[]
  sites: Site[]
  expressions: Expression<Ref>[]
  /** The name `*` passes on all of another module's names. */
  exports: [name: string, value: Ref][]
  package?: string
}

const TYPE_KINDS: ReadonlySet<Kind> = new Set(['class', 'struct', 'interface', 'enum', 'extension'])

/** Whether definitions inside it are members of its instances. */
export const hasInstances = (kind: Kind): boolean => TYPE_KINDS.has(kind)
export const isCallable = (kind: Kind): boolean => kind === 'function' || kind === 'method'
export const isData = (kind: Kind): boolean => kind === 'variable' || kind === 'property'

export function emptyFacts(): Facts {
  return { definitions: [], sites: [], expressions: [], exports: [] }
}

/** The name of the type, module or function that a definition belongs to. */
export function ownerName(facts: Facts, definition: Definition): string | undefined {
  return definition.owner ?? facts.definitions[definition.parent]?.name
}

/** `Class.method`, or a bare name at the top of a file. */
export function qualifiedName(facts: Facts, definition: Definition): string {
  const owner = ownerName(facts, definition)
  const repeats = definition.local && owner === definition.name
  return owner && !repeats ? `${owner}.${definition.name}` : definition.name
}

/** The name by which an expression refers to its target. */
export function referredName(facts: Facts, ref: Ref): string | undefined {
  const expression = facts.expressions[ref]
  switch (expression?.[0]) {
    case 'definition':
      return facts.definitions[expression[1]]?.name
    case 'global':
      return expression[1]
    case 'import':
    case 'member':
      return expression[2]
    case 'first':
    case 'instance':
      return referredName(facts, expression[1])
    default:
      return undefined
  }
}

/** For each line number, the index of the innermost definition around it. */
export function definitionsByLine(
  facts: Facts,
  lineCount: number,
  counts = (_: Definition): boolean => true,
): Int32Array {
  const owners = new Int32Array(lineCount + 1).fill(NONE)
  facts.definitions.forEach((definition, index) => {
    if (counts(definition)) owners.fill(index, definition.line, definition.endLine + 1)
  })
  return owners
}
