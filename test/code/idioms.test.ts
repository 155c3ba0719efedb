// What programs commonly do, in the languages that are read through a grammar.
import { expect, test } from 'vitest'
import { parseSource } from '../../shared/code/engine.ts'
import { indexed } from './repository.ts'

const tax =
  'pub struct Tax { rate: u8 }\nimpl Tax {\n  pub fn new() -> Self { Tax { rate: 0 } }\n  pub fn rate(&self) {}\n}'

test('Rust: modules, `use` trees and the crates of a workspace', async () => {
  const graph = indexed({
    'levy/Cargo.toml': '[package]\nname = "shop-levy"\n[dependencies]\nname = "1"',
    'levy/src/lib.rs': 'cfg_std! { mod tax; }\npub use crate::tax::*;',
    'levy/src/tax.rs': tax,
    'app/src/main.rs': 'mod cart;\nmod tax;\nuse tax::Tax;\nfn main() { Tax::new(); }',
    'app/src/tax.rs': tax,
    'app/src/cart/mod.rs': `mod line;
use {shop_levy::{self, Tax as Levy}, outside::Tax};
fn total() {
  Levy::new();
  shop_levy::Tax::new();
  Tax::new();
  crate::tax::Tax::new();
}`,
    'app/src/cart/line.rs': `use super::super::*;
fn one() { Tax::new(); }
mod tests {
  use super::super::Levy;
  fn two() { Levy::new(); super::one(); }
}`,
  })
  const cart = 'app/src/cart'
  expect(await graph.callers('Tax.new', { in: 'levy' })).toEqual([
    `${cart}/line.rs:5`,
    `${cart}/mod.rs:4`,
    `${cart}/mod.rs:5`,
  ])
  expect(await graph.callers('Tax.new', { in: 'app' })).toEqual([
    `${cart}/line.rs:2`,
    `${cart}/mod.rs:7`,
    'app/src/main.rs:4',
  ])
  expect(await graph.callers('one')).toEqual([`${cart}/line.rs:5`])
  expect(await graph.callers('Tax', { in: 'levy' })).toEqual(['levy/src/tax.rs:3'])
  expect(await graph.trace('levy/src/tax.rs')).toContain(`← imports ${cart}/mod.rs:2`)
})

test('Rust: a function may have the name of its module', async () => {
  const graph = indexed({
    'src/lib.rs': 'mod total;\nmod till;\nuse crate::total::total;',
    'src/total.rs': 'pub fn total() {}',
    'src/till.rs': 'use super::*;\nfn pay() { total(); }',
  })
  expect(await graph.callers('total')).toEqual(['src/till.rs:2'])
})

test('Rust: a macro is not the function of its name', async () => {
  const graph = indexed({
    'a.rs': 'fn format() {}\nmacro_rules! twice { () => {} }\nfn show() {\n  format!("{}", twice!());\n  format();\n}',
  })
  expect(await graph.callers('format')).toEqual(['a.rs:5'])
  expect(await graph.callers('twice')).toEqual(['a.rs:4'])
})

test('Rust: methods through fields, options, variants, bounds and macros', async () => {
  const graph = indexed({
    'tax.rs': `${tax}
struct Decoy;
impl Decoy { fn rate(&self) {} }
trait Priced { fn price(&self); }
impl<P: Priced> Priced for &P { fn price(&self) { (**self).price() } }
enum Size { Small }
impl Size { fn rate(&self) {} }
fn total<T>(tax: Tax, maybe: Option<Tax>, all: &[Tax], item: T, name: String) where T: Priced {
  tax.rate();
  if let Some(each) = maybe { each.rate() }
  for each in all { each.rate() }
  assert_eq!(Tax::new().rate(), 0);
  all.iter().map(Tax::rate);
  unknown(|tax| tax.rate());
  tax.clone().rate();
  item.price();
  name.price();
  Size::Small.rate();
}`,
  })
  expect(await graph.callers('Tax.rate')).toEqual([13, 14, 15, 16, 19].map(line => `tax.rs:${line}`))
  expect(await graph.trace('Tax.rate')).toMatch(/could not be bound: tax.rs:18\nPassed as a value at tax.rs:17/)
  expect(await graph.callers('Size.rate')).toEqual(['tax.rs:22'])
  expect(await graph.callers('Priced.price')).toEqual(['tax.rs:9', 'tax.rs:20'])
  expect(await graph.trace('Priced.price')).toContain('could not be bound: tax.rs:21')
})

test('Go: blocks, named lists, inner structs, embedded fields and functions that are handed on', async () => {
  const graph = indexed({
    'go.mod': 'module shop',
    'tax/tax.go':
      'package tax\ntype Table struct{}\nfunc (Table) Rate() {}\nfunc Load() {}\ntype Decoy struct{}\nfunc (Decoy) Rate() {}',
    'main.go': `package main
import "shop/tax"
type Tables []tax.Table
type Cart struct { tax.Table; Home struct { Vat tax.Table } }
func main(all Tables, cart Cart) {
	if true { tax := ""; print(tax) }
	tax.Load()
	all[0].Rate()
	cart.Table.Rate()
	cart.Home.Vat.Rate()
	serve("/", tax.Load)
	run(Command{Run: tax.Load})
}`,
  })
  expect(await graph.callers('Load')).toEqual(['main.go:7'])
  expect(await graph.trace('Load')).toContain('Passed as a value at main.go:11, main.go:12')
  expect(await graph.callers('Table.Rate')).toEqual(['main.go:8', 'main.go:9', 'main.go:10'])
})

test('Java: overloads and fields that share a name across a base class, bounds and constants', async () => {
  const graph = indexed({
    'Node.java': 'class Node {\n  Node parent() {}\n  void attr(String key) {}\n  void size() {}\n}',
    'Element.java': `class Element extends Node {
  Node parent;
  int size;
  void attr(String key, Map<String, String> values) {}
  <T extends Node> void walk(T node) {
    attr("a, b");
    attr(key(1, 2), new HashMap<String, String>());
    parent.size();
    parent().size();
    this.size();
    node.size();
    Element.this.size();
    Kind.TEXT.label();
  }
  enum Kind { TEXT; void label() {} }
}`,
  })
  expect(await graph.callers('Node.attr')).toEqual(['Element.java:6'])
  expect(await graph.callers('Element.attr')).toEqual(['Element.java:7'])
  expect(await graph.trace('Element.attr')).not.toContain('Overrides')
  expect(await graph.callers('Node.parent')).toEqual(['Element.java:9'])
  expect(await graph.callers('Node.size')).toEqual([8, 9, 10, 11, 12].map(line => `Element.java:${line}`))
  expect(await graph.callers('label')).toEqual(['Element.java:13'])
})

test.each([
  ['a.py', 'def base(): pass\nclass A:\n    def f(self): base()'],
  ['a.kt', 'fun base() {}\nclass A {\n  fun f() { base() }\n}'],
])("%s: another language's word for the base class is a name like any other", async (path, text) => {
  expect(await indexed({ [path]: text }).callers('base')).toEqual([`${path}:3`])
})

test.each([
  ['a.py', 'class Cart:\n    @classmethod\n    def make(cls): return cls()'],
  ['a.php', '<?php\nclass Cart {\n  static function make() { return new self(); }\n}'],
  ['a.rs', 'struct Cart {}\nimpl Cart {\n  fn make() -> Self { Self {} }\n}'],
])('%s: a class that constructs itself is its own caller', async (path, text) => {
  expect(await indexed({ [path]: text }).callers('Cart')).toEqual([`${path}:3`])
})

test.each([
  ['a.kt', 'fun String.twice() {}\nfun f(name: String) { name.twice() }'],
  ['a.cs', 'static class More { static void twice(this Uri uri) {} }\nclass A { void F(Uri uri) { uri.twice(); } }'],
  ['a.swift', 'extension String { func twice() {} }\nfunc f(name: String) { name.twice() }'],
])("%s: an extension is found from a library's value", async (path, text) => {
  expect(await indexed({ [path]: text }).callers('twice')).toEqual([`${path}:2?`])
})

test.each([
  [
    'a.cc',
    'void f(std::vector<Tax> all) { Tax* one = make(); one->get();\nfor (auto& each : all) each.get(); }',
    'struct Tax { void get() {} };',
  ],
  [
    'a.cs',
    'class A { void F(object o, IList<Tax> all) { if (o is Tax one) one.get();\nforeach (var each in all) each.get(); } }',
    'class Tax { void get() {} }',
  ],
])('%s: variables of patterns, pointers and loops have their types', async (path, use, type) => {
  expect(await indexed({ [path]: `${use}\n${type}` }).callers('Tax.get')).toEqual([`${path}:1`, `${path}:2`])
})

test('a chain of thousands of calls in a macro keeps few facts for each', async () => {
  const { sites, expressions } = await parseSource('a.rs', `fn f() { m!(a${'.b().cd()'.repeat(2000)}); }`)
  expect(sites).toHaveLength(4001)
  expect(expressions.length).toBeLessThan(300)
})
