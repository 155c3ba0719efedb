import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { GRAMMARS } from '../../shared/code/languages.ts'
import { ROOT } from '../support/sandbox.ts'
import { indexed } from './repository.ts'
import { fixture } from './samples.ts'

/** Every signature, and the calls of `checkout` two levels down. */
async function describeAll(files) {
  const graph = indexed(files)
  const apis = []
  for (const name of Object.keys(files)) apis.push(await graph.api(name))
  const symbol = apis.join().includes('Checkout') ? 'Checkout' : 'checkout'
  return `${[...apis, await graph.trace(symbol, { direction: 'out', depth: 2 })].join('\n\n')}\n`
}

test.each(GRAMMARS)('%s: definitions and calls', async grammar => {
  const text = await describeAll(fixture(grammar))
  expect(text).toMatch(/^→ \S*round.?up (?:till|main|cart\.cpp)/im)
  await expect(text).toMatchFileSnapshot(`golden/${grammar}.txt`)
})

const SCRIPTS = {
  typescript: {
    'cart.ts': 'export function total() {}\n',
    'till.ts': "import { total } from './cart'\nconst checkout = () => total()\n",
  },
  vue: { 'Till.vue': '<script setup>\nfunction total() {}\nfunction checkout() { total() }\n</script>\n' },
}

test.each([...GRAMMARS, ...Object.keys(SCRIPTS)])('%s: as Windows saves it, it reads the same', async name => {
  const files = SCRIPTS[name] ?? fixture(name)
  const clean = await describeAll(files)
  for (const encoding of ['utf8', 'utf16le']) {
    const saved = Object.entries(files).map(([path, text]) => [
      `源 码/${path}`,
      Buffer.from(`\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`, encoding),
    ])
    expect((await describeAll(Object.fromEntries(saved))).replaceAll('源 码/', '')).toBe(clean)
  }
})

test('a name may have combining marks, as in Hindi', async () => {
  const graph = indexed({
    'a.py': 'class टोकरी:\n    def कुल(self): pass\nclass B:\n    def कुल(self): pass\nटोकरी().कुल()',
  })
  expect(await graph.callers('टोकरी.कुल')).toEqual(['a.py:5'])
})

test('old line ends, UTF-16 and an extension in capitals are read', async () => {
  const graph = indexed({
    'A.PY': 'def one(): pass\rdef two(): one()',
    'Till.VUE': '<script setup></script>',
    'b.ts': Buffer.from('\ufefffunction wide() {}', 'utf16le'),
    'c.go': Buffer.from('\ufeffpackage c\nfunc wide() {}', 'utf16le').swap16(),
  })
  expect(await graph.callers('one')).toEqual(['A.PY:2'])
  expect(await graph.holding('wide')).toEqual(['b.ts', 'c.go'])
  expect(await graph.names('Till.VUE')).toEqual(['Till'])
  expect(await graph.names('c.go')).toEqual(['wide'])
})

test('only the grammars in the table are shipped, each with its notice', () => {
  const folder = join(ROOT, 'dist/code/grammars')
  const shipped = readdirSync(folder).filter(name => name.endsWith('.wasm.gz'))
  expect(shipped.sort()).toEqual(GRAMMARS.map(name => `${name}.wasm.gz`).sort())
  const notices = readFileSync(join(folder, 'NOTICES.txt'), 'utf8')
  for (const name of GRAMMARS) expect(notices).toContain(`tree-sitter-${name.replace('_', '-')} `)
})

test('a name that two files define is left unbound, unless one of them is the caller', async () => {
  const graph = indexed({
    'a/one.c': 'static int helper(void) { return 1; }\nint one(void) { return helper(); }',
    'b/two.c': 'static int helper(void) { return 2; }',
    'c/three.c': 'int three(void) { return helper(); }',
    'tool.rs': 'fn main() { helper(); }',
  })
  expect(await graph.callers('helper', { in: 'a' })).toEqual(['a/one.c:2'])
  expect(await graph.trace('helper', { in: 'b' })).toContain('1 call of this name could not be bound: c/three.c:1')
})

test.each([
  [
    'a.rs',
    'cfg_std! {\n  impl Cart {\n    cfg_log! {\n      fn log() {}\n    }\n  }\n}\nfn make() {\n  quote! {\n    fn made() {}\n  }\n}',
    ['Cart', 'Cart.log', 'make'],
  ],
  [
    'a.cs',
    'class Cart : IPriced\n#if ASYNC\n  , IAsync\n#endif\n{\n  int count;\n  void Total()\n#if BODY\n  {}\n#else\n  ;\n#endif\n}',
    ['Cart', 'Cart.count', 'Cart.Total'],
  ],
  ['a.h', 'class SHOP_EXPORT Cart {\n  int total() LOCKS_EXCLUDED(mutex);\n};', ['Cart', 'Cart.total']],
  [
    'a.swift',
    'class Cart {\n  #if DEBUG\n  func log() {}\n  #endif\n  func total() {}\n}',
    ['Cart', 'Cart.log', 'Cart.total'],
  ],
  [
    'b.swift',
    'class Cart {\n  func log(file: String = #fileID) { if #available(iOS 11.0, *) {} }\n  func total() {}\n}',
    ['Cart', 'Cart.log', 'Cart.total'],
  ],
])('%s is read through its macros and directives', async (path, text, names) => {
  expect(await indexed({ [path]: text }).names(path)).toEqual(names)
})

test('a bare name reaches neither a test nor a module that its file never names', async () => {
  const graph = indexed({
    'lib/tax.ex': 'defmodule Tax do\n  @spec rate() :: number\n  def rate(), do: 1\nend',
    'lib/cart.ex': 'defmodule Cart do\n  import Tax\n  def total(), do: rate()\nend',
    'src/glob.rs': 'mod tests { fn matches() {} }',
    'tests/help.rs': 'fn set_up() {}',
    'src/main.rs': 'fn main() { matches!(a, b); set_up(); }\nmod tests {}',
  })
  expect(await graph.callers('Tax.rate')).toEqual(['lib/cart.ex:3?'])
  expect(await graph.callees('main')).toEqual([])
})
