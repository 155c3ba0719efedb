/** How a language's imports lead to files. Under `names`, calls are bound by name alone. */
export type ModuleSystem = 'script' | 'python' | 'go' | 'java' | 'rust' | 'names'

export interface Language {
  name: string
  /** Names the grammar in `tree-sitter-wasm`, and the query in `queries/`. */
  grammar: string
  extensions: string[]
  modules: ModuleSystem
  /** Languages of one family can call each other. */
  family: string
  /** Words for the current object or class. */
  self: string[]
  /** The word for the base class. */
  base: string
  /** Whether a bare name inside a class can mean one of its members. */
  implicitSelf: boolean
  /** Whether a field and a method can have one name, so that only their use tells them apart. */
  sharesMemberNames?: true
  /** Unless a constructor has the name of its class. */
  constructorName?: string
}

function language(name: string, extensions: string, traits: Partial<Language> = {}): Language {
  const grammar = traits.grammar ?? name.toLowerCase()
  const defaults = { family: grammar, self: ['this'], base: 'super', implicitSelf: true }
  return { name, grammar, extensions: extensions.split(' '), modules: 'names', ...defaults, ...traits }
}

/** These are parsed by oxc, and need no grammar. */
const SCRIPT = { modules: 'script', family: 'script', constructorName: 'constructor' } satisfies Partial<Language>

export const LANGUAGES: Language[] = [
  language('TypeScript', 'ts tsx mts cts', SCRIPT),
  language('JavaScript', 'js jsx mjs cjs', SCRIPT),
  language('Vue', 'vue', SCRIPT),
  language('Python', 'py pyi', {
    modules: 'python',
    self: ['self', 'cls'],
    implicitSelf: false,
    constructorName: '__init__',
  }),
  language('Go', 'go', { modules: 'go', self: [], implicitSelf: false }),
  language('Java', 'java', { modules: 'java', family: 'jvm', sharesMemberNames: true }),
  language('Rust', 'rs', { modules: 'rust', self: ['self', 'Self'], implicitSelf: false, sharesMemberNames: true }),
  language('C', 'c', { self: [], implicitSelf: false }),
  language('C++', 'cc cpp cxx h hh hpp hxx', { grammar: 'cpp', family: 'c' }),
  language('C#', 'cs', { grammar: 'c_sharp', base: 'base' }),
  language('Ruby', 'rb rake', { self: ['self'], constructorName: 'initialize' }),
  language('PHP', 'php', {
    self: ['$this', 'self', 'static'],
    base: 'parent',
    implicitSelf: false,
    constructorName: '__construct',
  }),
  language('Kotlin', 'kt kts', { family: 'jvm' }),
  language('Scala', 'scala sc', { family: 'jvm' }),
  language('Swift', 'swift', { self: ['self', 'Self'], constructorName: 'init' }),
  language('Elixir', 'ex exs', { self: ['__MODULE__'] }),
  language('Solidity', 'sol', { constructorName: 'constructor' }),
  language('OCaml', 'ml', { self: [] }),
  language('Zig', 'zig', { self: ['self', 'Self'] }),
  language('Dart', 'dart'),
  language('Clojure', 'clj cljs cljc', { self: [] }),
]

export const GRAMMARS = LANGUAGES.filter(row => row.modules !== 'script').map(row => row.grammar)

const BY_EXTENSION = new Map(LANGUAGES.flatMap(row => row.extensions.map(extension => [extension, row] as const)))
const MINIFIED = /\.min\.[cm]?js$/

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf('.')
  return dot === -1 || MINIFIED.test(path) ? undefined : BY_EXTENSION.get(path.slice(dot + 1).toLowerCase())
}

const TEST_FOLDER = /(?:^|\/)(?:(?:[\w]+[-_])?tests?|__tests__|__mocks__|specs?|e2e|fixtures|testdata)\//
const TEST_FILE = /(?:[._-](?:tests?|spec|e2e)|[a-z]Tests?|(?:^|\/)(?:test_[^/]*|tests|conftest))\.\w+$/

export const isTestPath = (path: string): boolean => TEST_FOLDER.test(path) || TEST_FILE.test(path)
