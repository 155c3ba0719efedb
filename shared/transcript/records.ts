import type { RecordReader } from './format.ts'
import { isObject, type Json, parseJson } from './json.ts'
import { UNUSED, withoutImages } from './skim.ts'

/** In sound JSON, an inner object follows a colon, a comma or a bracket. Anywhere else, a new record starts. */
const RECORD_START = /(?<![:,[] ?)(?=\{"[A-Za-z])/

/**
 * The records of one line, with `undefined` for each torn or corrupt part.
 * A crash can leave NUL bytes or half a record with no newline, and the next record then follows on the same line.
 */
export function recordsOf(bytes: Buffer, reader?: RecordReader): (Json | undefined)[] {
  const skimmed = reader?.skim?.(bytes)
  if (skimmed) return skimmed === UNUSED ? [] : [skimmed]
  const line = withoutImages(bytes)
  const whole = parseRecord(line)
  if (whole) return [whole]
  const text = line.trim()
  if (text === '' || text.startsWith('//')) return []
  return text.split(RECORD_START).map(part => parseRecord(part.replaceAll('\0', '').trim()))
}

/** Looks before it parses, because a failed parse costs as much as a long line. */
function parseRecord(text: string): Json | undefined {
  const record = text.startsWith('{') && text.trimEnd().endsWith('}') ? parseJson(text) : undefined
  return isObject(record) ? record : undefined
}
