// Markup that hosts and terminals put around text. Tags are found by position, so an unclosed one costs one pass.

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const TERMINAL_CODES = /[\0-\x08\x0b\x0c\x0e-\x1f](?:(?<=\x1b)\[[0-9;?]{0,40}[A-Za-z])?/g

/** Colours and control characters would act on the terminal that a draft is printed or pasted in. */
export function withoutTerminalCodes(text: string): string {
  return text.replace(TERMINAL_CODES, '')
}

/** The text inside the first `<tag>`, or inside all of it to the end when it is never closed. */
export function inside(text: string, tag: string): string | undefined {
  const open = text.indexOf(`<${tag}>`)
  if (open < 0) return undefined
  const start = open + tag.length + 2
  const end = text.indexOf(`</${tag}>`, start)
  return text.slice(start, end < 0 ? undefined : end).trim()
}

/** Whether one of these tags wraps all of the text. What it quotes may hold the closing tag too. */
export function isWrapped(text: string, tags: readonly string[]): boolean {
  const whole = text.trim()
  return whole.startsWith('<') && tags.some(tag => whole.startsWith(`<${tag}>`) && whole.endsWith(`</${tag}>`))
}

/** The text without each closed element of these tags. */
export function without(text: string, tags: readonly string[]): string {
  return text.includes('</') ? tags.reduce(withoutTag, text) : text
}

function withoutTag(text: string, tag: string): string {
  let kept = ''
  let from = 0
  for (;;) {
    const open = text.indexOf(`<${tag}>`, from)
    const close = open < 0 ? -1 : text.indexOf(`</${tag}>`, open)
    if (close < 0) return kept + text.slice(from)
    kept += text.slice(from, open)
    from = close + tag.length + 3
  }
}
