// Reads the text of a receiver, a value or a type. These look alike in most languages, so a query only points at them.
import type { Use } from '../../facts.ts'
import { type Draft, draft, either, FOREIGN, member } from '../draft.ts'
import { standardType } from '../standard-types.ts'
import { argumentCount, groupEnd, MAX_CHAIN_CHARS } from './groups.ts'
import type { Scope } from './scopes.ts'

const MAX_TYPE_CHARS = 300

const PREFIX = /^(?:(?:await|try|new|mut)[\s?!]+|[&*\\]\s*)+/
const NAME = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/uy
/** Such as `java.util.List` and `std::fs::read`. */
const QUALIFIED_NAME = /(?!this\.)[a-z]\w*(?:(?:\.[a-z]\w*)+\.[A-Z]|(?:::[a-z]\w*)*::)\w+/y
const SEPARATOR = /\s*[?!&]*(?:\.|->|::|\\)\s*/y
const TYPE_ARGUMENTS = /(?:::)?<[\w\s,.:?<>[\]]*>(?=\(|::)/y
const NOTHING = new Set(['None', 'null', 'nil', 'nullptr'])

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at
  return pattern.exec(text)?.[0]
}

/** How the name that ends at `at` is used. */
export function useAt(text: string, at: number, { language }: Scope): Use | undefined {
  if (!language.sharesMemberNames) return undefined
  if (text[at] === '(') return argumentCount(text, at) ?? 'method'
  return text.startsWith('::<', at) ? 'method' : 'field'
}

/** The value of text such as `self.store.get(key)[0]`, `new Cart()` or `&Cart{}`. */
export function chainValue(source: string, scope: Scope): Draft {
  const text = source.replace(PREFIX, '')
  const qualified = matchAt(QUALIFIED_NAME, text, 0)
  const imported = qualified && scope.resolveQualified(qualified)
  if (qualified && imported) return follow(imported, text, qualified.length, scope)
  const name = matchAt(NAME, text, 0)
  if (name === undefined) return unnamedValue(text, scope)
  if (NOTHING.has(name)) return undefined
  if (/["']/.test(text[name.length] ?? '')) return FOREIGN
  const end = name === 'super' && text[name.length] === '(' ? groupEnd(text, name.length) : name.length
  return follow(scope.resolve(name, useAt(text, name.length, scope)), text, end, scope)
}

function unnamedValue(text: string, scope: Scope): Draft {
  if (text[0] !== '(') return /^["'`\d[{]/.test(text) ? FOREIGN : undefined
  if (text.length > MAX_CHAIN_CHARS) return undefined
  const end = groupEnd(text, 0)
  const inner = text.slice(1, end - 1).trim()
  const isCast = /^\s*[\p{L}_]/u.test(text.slice(end))
  return isCast ? typeValue(inner, scope) : follow(chainValue(inner, scope), text, end, scope)
}

function follow(start: Draft, text: string, from: number, scope: Scope): Draft {
  let value = start
  for (let at = from; at < text.length; ) {
    if (at > MAX_CHAIN_CHARS) return undefined
    at += matchAt(TYPE_ARGUMENTS, text, at)?.length ?? 0
    if (text[at] === ' ' && text[at + 1] === '{') at++
    if ('([{'.includes(text[at] ?? ' ')) {
      value = draft(text[at] === '[' ? 'element' : 'result', value)
      at = groupEnd(text, at)
      continue
    }
    const separator = matchAt(SEPARATOR, text, at)
    if (!separator) return /^[?!]+$/.test(text.slice(at)) ? value : undefined
    at += separator.length
    const name = matchAt(NAME, text, at)
    const end = name ? at + name.length : groupEnd(text, at)
    // Go asserts a type with `value.(Type)`, and Java names an outer object as `Outer.this`.
    if (!name) value = typeValue(text.slice(at + 1, end - 1), scope)
    else if (name === 'this') value = draft('instance', value)
    else value = member(value, name, separator === '::' ? 'method' : useAt(text, end, scope))
    at = end
  }
  return value
}

const TYPE_NOISE =
  /^(?:(?:const|final|mut|dyn|impl|struct|readonly|\? extends)\s+|&'\w+\s+|[*&?!\\"'\s])+|[*&?!"'\s]+$/g
const LIST_TYPE = /^(?:\[\w*\]|\.\.\.|map\[[^\]]*\])(.+)$|^(.+)\[\]$|^\[([^;:]+)(?:;.*)?\]$/s
const GENERIC_TYPE = /^([^<[]+)[<[](.*)[>\]]$/s
const INFERRED = new Set(['var', 'auto', 'val', 'Any', 'any', 'object', 'Object', 'interface{}'])

/** The parts of a text between the separators that stand outside all brackets. */
function splitOutside(text: string, separator: string): string[] {
  const parts = ['']
  let depth = 0
  for (const character of text) {
    if ('<[('.includes(character)) depth++
    if ('>])'.includes(character)) depth--
    if (character === separator && depth === 0) parts.push('')
    else parts[parts.length - 1] += character
  }
  return parts
}

/** A value of a type such as `Optional[Cart]`, `*shop.Cart`, `List<Cart>` or `(Cart, error)`. */
export function typeValue(source: string, scope: Scope): Draft {
  if (source.length > MAX_TYPE_CHARS) return undefined
  const text = source.replace(TYPE_NOISE, '')
  if (INFERRED.has(text) || NOTHING.has(text)) return undefined
  if (text[0] === '(') {
    const [first = ''] = splitOutside(text.slice(1, -1), ',')
    return typeValue(first.trim().replace(/^\w+ /, ''), scope)
  }
  const options = text.includes('|') ? splitOutside(text, '|') : [text]
  if (options.length > 1) return either(options.map(option => typeValue(option, scope)))
  const list = LIST_TYPE.exec(text)
  if (list) return draft('list', typeValue(list[1] ?? list[2] ?? list[3] ?? '', scope))
  const [, name = text, inner] = GENERIC_TYPE.exec(text) ?? []
  const typeArguments = inner ? splitOutside(inner, ',').map(argument => typeValue(argument, scope)) : []
  const standard = standardType(lastName(name), typeArguments)
  if (standard) return standard
  // The fields of a type that has no name are not followed.
  if (text[0] === '{') return undefined
  const type = matchAt(NAME, name, 0) === name ? scope.resolve(name, 'method') : chainValue(name, scope)
  return type && draft('instance', type, ...typeArguments)
}

/** `Cart` of `*shop.Cart[T]` or `shop::Cart<T>`. */
export function lastName(path: string): string {
  return /([\p{L}\p{M}\p{N}_$]+)\W*$/u.exec(path.slice(0, MAX_TYPE_CHARS).replace(/[<[].*/s, ''))?.[1] ?? path
}
