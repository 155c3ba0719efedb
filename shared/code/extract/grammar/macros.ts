// Macros and directives hide code from a grammar. They are blanked before parsing, and every offset stays as it was.

/** Such as `class SHOP_EXPORT Cart {` and `int count GUARDED_BY(lock);`. */
const CPP_MACRO =
  /(?<=\b(?:class|struct) )[A-Z]+_[A-Z_]+(?= \w+(?: final)?\s*[:{])|(?<=[\w)] )(?<!return |else |define |if )[A-Z]+_[A-Z_]+\([\w.>&*-]*\)(?= ?[;{]$)/gm
/** A single line under `#else` is most often another form of a header, or a `;` in place of a body. */
const C_SHARP_DIRECTIVE = /^[ \t]*#else\n.*\n[ \t]*#endif|^[ \t]*#(?:if|elif|else|endif)\b.*/gm
const SWIFT_DIRECTIVE = /^[ \t]*#(?:if|else|endif|error|warning).*|\b(?:sending|borrowing|consuming) (?=[@(A-Z])/gm
/** The first line of `cfg_unix! { pub fn … }`. What `quote!` holds is a template. */
const RUST_WRAPPER = /^ *(?!quote)[\w:]+! \{$/
const RUST_ITEM = /^ *(?:#!?\[|\/\/|(?:pub|fn|async|unsafe|impl|mod|use|struct|enum|trait|type|const)\b)/

const blank = (text: string): string => text.replace(/[^\n]/g, ' ')

export function withoutMacros(text: string, grammar: string): string {
  if (grammar === 'cpp') return text.replace(CPP_MACRO, blank)
  if (grammar === 'c_sharp') return text.replace(C_SHARP_DIRECTIVE, blank)
  if (grammar === 'swift') return text.replace(SWIFT_DIRECTIVE, blank)
  return grammar === 'rust' ? unwrapItems(text) : text
}

/** Lets a macro that only wraps items end before them. Its end is the next line that is indented as little. */
function unwrapItems(text: string): string {
  const lines = text.split('\n')
  const open: { index: number; indent: number }[] = []
  for (const [index, line] of lines.entries()) {
    const indent = line.search(/\S/)
    const wrapper = open.at(-1)
    if (wrapper && indent !== -1 && indent <= wrapper.indent) {
      open.pop()
      if (line.trim() === '}') {
        lines[wrapper.index] = `${lines[wrapper.index]?.slice(0, -2)}{}`
        lines[index] = blank(line)
      }
    }
    if (RUST_WRAPPER.test(line) && RUST_ITEM.test(lines[index + 1] || lines[index + 2] || ''))
      open.push({ index, indent })
  }
  return lines.join('\n')
}
