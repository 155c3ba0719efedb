// Finds the ends of bracketed groups in a line of code, where the query has not pointed at them.

/** Each call of a chain reads the chain before it, so a limit keeps the work linear. */
export const MAX_CHAIN_CHARS = 1500
const MAX_CHARS_BEFORE = 400

const STRING_OR_BRACKET = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()[\]{}]/g
/** The type arguments of `new HashMap<K, V>()`, strings and comments may hold commas that part no arguments. */
const ARGUMENT_TOKEN = /<[\w\s,.?<>[\]]*>|"(?:\\.|[^"\\])*"|'\\?.'|\/\/.*|\/\*[\s\S]*?\*\/|[()[\]{},]/g

/** The offset after the bracket that closes the one at `at`. */
export function groupEnd(text: string, at: number): number {
  let depth = 0
  STRING_OR_BRACKET.lastIndex = at
  for (let token = STRING_OR_BRACKET.exec(text); token; token = STRING_OR_BRACKET.exec(text)) {
    if ('([{'.includes(token[0])) depth++
    else if (token[0].length === 1 && --depth === 0) return token.index + 1
  }
  return text.length
}

/** How many arguments or parameters the bracket at `at` holds, unless it is very long. */
export function argumentCount(text: string, at: number): number | undefined {
  const group = text.slice(at, at + MAX_CHAIN_CHARS)
  if (/^\(\s*\)/.test(group)) return 0
  let depth = 0
  let commas = 0
  for (const [token] of group.matchAll(ARGUMENT_TOKEN)) {
    if (token === ',' && depth === 1) commas++
    else if ('([{'.includes(token)) depth++
    else if (')]}'.includes(token) && --depth === 0) return commas + 1
  }
  return undefined
}

/** What leads up to a name, as `cart.items().` does in `(cart.items().first())`. Of a very long chain, only the dot. */
export function chainBefore(text: string, end: number): string {
  let start = end
  let depth = 0
  for (let at = end - 1; at >= 0; at--) {
    if (end - at > MAX_CHARS_BEFORE) return '.'
    const character = text.charAt(at)
    if (/\s/.test(character) && text[start] === '.') continue
    if (')]'.includes(character)) depth++
    else if (depth > 0 && '(['.includes(character)) depth--
    else if (depth === 0 && !/[\p{L}\p{M}\p{N}_$.:?"]/u.test(character)) break
    start = at
  }
  return text.slice(start, end)
}
