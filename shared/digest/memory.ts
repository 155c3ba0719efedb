import { cached } from '../base/maps.ts'

const MAX_TEXTS = 500
const MAX_CHARS = 6000

/** Remembers the results for recent texts, since several stages read the same ones. Callers must not change them. */
export function remembering<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>()
  return text => {
    if (text.length > MAX_CHARS) return read(text)
    if (results.size >= MAX_TEXTS) results.clear()
    return cached(results, text, () => read(text))
  }
}
