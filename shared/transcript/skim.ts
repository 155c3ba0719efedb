// Most of a log is tool output, reasoning and bookkeeping. A skimmer looks at a line's bytes and gives a small stand-in
// for such a record, so that it is neither decoded nor parsed. When in doubt it gives nothing, and the line is parsed.
// Searching bytes is sound because a quote inside a JSON string is always escaped: `"key":` can only be structure.
import type { Json } from './json.ts'

const HEAD_BYTES = 512
const CLOSING_BRACE = 0x7d
const CARRIAGE_RETURN = 0x0d
const QUOTE = 0x22
const BACKSLASH = 0x5c
const LONG_LINE_BYTES = 32 * 1024
/** What comes before the bytes of an image: a `data` field, or a data URL. */
const IMAGE_START = /^[^\\]"data(?:": ?"|:image\/)/
const DATA = needle('"data')

/** Stands in for a record that holds nothing of use. */
export const UNUSED: Json = Object.freeze({})

/** Bytes to search for. Node is many times faster at finding fewer than eight that start with a rare one. */
export function needle(text: string): Buffer {
  return Buffer.from(text)
}

/** The start of a line, with a character for each byte. */
export function headOf(line: Buffer): string {
  return line.toString('latin1', 0, HEAD_BYTES)
}

/** Whether the line is neither torn nor run together with another. `marker` occurs once in a record, before `from`. */
export function isOneRecord(line: Buffer, marker: Buffer, from: number): boolean {
  const last = line[line.length - 1] === CARRIAGE_RETURN ? line[line.length - 2] : line[line.length - 1]
  return last === CLOSING_BRACE && !line.includes(marker, from)
}

/** The text from an offset to the next quote. It is a string of its own, so it keeps no head in memory. */
export function stringAt(line: Buffer, start: number): string {
  return line.toString('utf8', start, line.indexOf(QUOTE, start))
}

/** The text from the end of a field's name to the next quote. */
export function stringAfter(line: Buffer, field: Buffer): string | undefined {
  const at = line.indexOf(field)
  return at < 0 ? undefined : stringAt(line, at + field.length)
}

/** The text of a line, with the base64 of its images cut out. */
export function withoutImages(line: Buffer): string {
  if (line.length < LONG_LINE_BYTES) return line.toString()
  let text = ''
  let copied = 0
  for (let at = line.indexOf(DATA); at > 0; at = line.indexOf(DATA, Math.max(at + 1, copied))) {
    const lead = IMAGE_START.exec(line.toString('latin1', at - 1, at + 12))?.[0]
    if (!lead) continue
    const start = at - 1 + lead.length
    const end = line.indexOf(QUOTE, start)
    if (end - start < LONG_LINE_BYTES || line[end - 1] === BACKSLASH) continue
    text += line.toString('utf8', copied, start)
    copied = end
  }
  return text + line.toString('utf8', copied)
}
