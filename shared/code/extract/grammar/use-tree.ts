/** One name that a Rust `use` brings in. */
export interface Used {
  path: string[]
  /** `*` for all of the module's names. */
  alias: string
  /** From the start of the text. */
  offset: number
}

const TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|[\p{L}\p{M}\p{N}_]+|[{},*]/gu

/** Flattens a tree such as `shop::{self, cart::{Cart as Basket, tax::*}}`. */
export function usedNames(tree: string): Used[] {
  const all: Used[] = []
  const prefixes: string[][] = []
  let words: string[] = []
  let offset = 0
  for (const { 0: token, index } of `${tree},`.matchAll(TOKEN)) {
    if (token[0] === '/') continue
    if (!'{},'.includes(token)) {
      words.push(token)
      offset = index
      continue
    }
    if (token === '{') prefixes.push(words)
    else if (words.length > 0) all.push({ ...leaf([...prefixes.flat(), ...words]), offset })
    if (token === '}') prefixes.pop()
    words = []
  }
  return all
}

function leaf(words: string[]): Omit<Used, 'offset'> {
  const isRenamed = words.at(-2) === 'as'
  const path = (isRenamed ? words.slice(0, -2) : words).filter((word, at) => at === 0 || word !== 'self')
  const alias = (isRenamed ? words : path).at(-1) ?? ''
  return { path: alias === '*' ? path.slice(0, -1) : path, alias }
}
