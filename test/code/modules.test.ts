import { expect, test } from 'vitest'
import { indexed } from './repository.ts'

test('Python: absolute, relative, renamed and wildcard imports', async () => {
  const graph = indexed({
    'src/shop/__init__.py': 'from .tax import rate as vat\nfrom .tax import *',
    'src/shop/tax.py': 'def rate():\n    pass',
    'src/shop/deep/a.py': 'from .. import tax\nfrom ..tax import rate\ntax.rate()\nrate()',
    'run/b.py':
      'import shop.tax\nimport shop.tax as t\nfrom shop import vat, rate\nshop.tax.rate()\nt.rate()\nvat()\nrate()',
    'run/c.py': 'from outside import rate\nrate()\ndef f(rate):\n    rate()',
    'run/d.py': 'def rate():\n    pass\nrate()',
  })
  const expected = [
    'run/b.py:4',
    'run/b.py:5',
    'run/b.py:6',
    'run/b.py:7',
    'src/shop/deep/a.py:3',
    'src/shop/deep/a.py:4',
  ]
  expect(await graph.callers('tax.rate')).toEqual(expected)
  expect(await graph.trace('src/shop/tax.py')).toContain('← imports src/shop/deep/a.py:1')
})

test('Python: methods through self, super, fields, hints and results', async () => {
  const graph = indexed({
    'item.py':
      'class Item:\n    def __init__(self): pass\n    def price(self): pass\nclass Decoy:\n    def price(self): pass\ndef make():\n    return Item()',
    'use.py': `from item import Item, make
class Gift(Item):
    def __init__(self, inner: "Item | None"):
        super().__init__()
        self.inner = inner
    def show(self, items: list[Item], other):
        self.price()
        self.inner.price()
        for each in items:
            each.price()
        made = make()
        made.price()
        other.price()
`,
  })
  expect(await graph.callers('Item.price')).toEqual(['use.py:7', 'use.py:8', 'use.py:10', 'use.py:12'])
  expect(await graph.callers('Gift.price')).toEqual(await graph.callers('Item.price'))
  expect(await graph.callers('Item.__init__')).toEqual(['item.py:7', 'use.py:4'])
  expect(await graph.trace('Item')).toContain('← Gift extends use.py:2')
  expect(await graph.trace('Decoy.price')).toContain('1 call of this name could not be bound: use.py:13')
})

test('Python: a function that is only handed on is not taken for unused', async () => {
  const graph = indexed({
    'views.py': 'def index(): pass',
    'urls.py':
      'import views\nfrom views import index\npath("", views.index)\nThread(target=index)\ndef f(index): g(index)',
  })
  expect(await graph.trace('index')).toContain('Passed as a value at urls.py:3, urls.py:4\n')
})

test('Go: packages by module path, methods in other files, and embedded types', async () => {
  const graph = indexed({
    'go.mod': 'module example.com/shop\n',
    'tax/tax.go': 'package tax\ntype Table struct{}\nfunc New() (*Table, error) { return &Table{}, nil }',
    'tax/rate.go': 'package tax\nfunc (t *Table) Rate() int { New(); return 0 }',
    'fee/fee.go': 'package fee\ntype Table struct{}\nfunc New() {}\nfunc (Table) Rate() {}',
    'main.go': `package main
import (
	"errors"
	"example.com/shop/fee"
	levy "example.com/shop/tax"
)
type Cart struct { *levy.Table; all []levy.Table }
func main() {
	table, err := levy.New()
	table.Rate()
	fee.New()
	errors.New("x")
	cart := Cart{}
	cart.Rate()
	for _, each := range cart.all { each.Rate() }
}`,
  })
  expect(await graph.callers('tax.New')).toEqual(['main.go:9', 'tax/rate.go:2'])
  expect(await graph.callers('fee.New')).toEqual(['main.go:11'])
  expect(await graph.callers('Table.Rate', { in: 'tax' })).toEqual(['main.go:10', 'main.go:14', 'main.go:15'])
  expect(await graph.callers('Table.Rate', { in: 'fee' })).toEqual([])
})

test('Go: without a go.mod, an import is found by the end of its path', async () => {
  const graph = indexed({
    'tax/tax.go': 'package tax\nfunc Rate() {}',
    'main.go': 'package main\nimport "example.com/shop/tax"\nfunc main() { tax.Rate() }',
  })
  expect(await graph.callers('Rate')).toEqual(['main.go:3'])
})

test('Go: a method is told the calls of each interface that its type satisfies', async () => {
  const graph = indexed({
    'a.go': `package a
type Reader interface { Load() }
type Store interface { Load(); Save() }
type File struct{}
func (File) Load() {}
func use(r Reader, s Store) { r.Load()
\ts.Load() }`,
  })
  const text = await graph.trace('File.Load')
  expect(text).toContain('Overrides Reader.Load (a.go:2), whose 1 call may reach it: a.go:6')
  expect(text).not.toContain('Store')
})

test('Java: packages, static and wildcard imports, fields and inheritance', async () => {
  const tax = name =>
    `package ${name};\npublic class Tax {\n  public static Tax of() { return new Tax(); }\n  public int rate() { return 0; }\n}`
  const graph = indexed({
    'src/a/Tax.java': tax('shop.a'),
    'src/b/Tax.java': tax('shop.b'),
    'src/a/Vat.java': 'package shop.a;\nclass Vat extends Tax {\n  int twice() { return rate(); }\n}',
    'src/c/Wild.java': 'package shop.c;\nimport shop.b.*;\nclass Wild { void f(Tax tax) { tax.rate(); } }',
    'src/c/Cart.java': `package shop.c;
import java.util.List;
import shop.a.Tax;
import static shop.a.Tax.of;
class Cart {
  private Tax tax;
  void total(List<Tax> all) {
    tax.rate();
    of().rate();
    var made = Tax.of();
    made.rate();
    all.get(0).rate();
    shop.b.Tax.of();
  }
}`,
  })
  const inCart = [8, 9, 11, 12].map(line => `src/c/Cart.java:${line}`)
  expect(await graph.callers('Tax.rate', { in: 'src/a' })).toEqual(['src/a/Vat.java:3', ...inCart])
  expect(await graph.callers('Tax.rate', { in: 'src/b' })).toEqual(['src/c/Wild.java:3'])
  expect(await graph.callers('Tax.of', { in: 'src/b' })).toEqual(['src/c/Cart.java:13'])
})
