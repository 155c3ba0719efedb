import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, readSync, type Stats } from 'node:fs'
import { TextDecoder } from 'node:util'
import { MAX_SOURCE_FILE_BYTES } from '../../base/limits.ts'

/** How long after a write another one may get the same time: a clock tick, or two seconds on some file systems. */
const TICK_MS = 25
const COARSE_TICK_MS = 2100

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    // A folder on the way became a file, or may not be entered.
    return undefined
  }
}

/** Changes whenever the file does. It is empty for a file so fresh that this cannot be promised yet. */
export function stampOf({ size, ino, mtimeMs, ctimeMs }: Stats): string {
  const tick = mtimeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS
  return Date.now() - Math.max(mtimeMs, ctimeMs) < tick ? '' : `${size} ${ino} ${mtimeMs} ${ctimeMs}`
}

/** Most files fit, and are read with no look at their size and no memory of their own. */
const reused = Buffer.allocUnsafeSlow(1 << 16)

/** Lends a file's bytes to `use`, unless it is a link, is gone, is too large or may not be read. */
export function withBytes<Result>(path: string, use: (bytes: Buffer) => Result): Result | undefined {
  let descriptor: number | undefined
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    const length = readSync(descriptor, reused, 0, reused.length, 0)
    if (length < reused.length) return use(reused.subarray(0, length))
    return fstatSync(descriptor).size > MAX_SOURCE_FILE_BYTES ? undefined : use(readFileSync(descriptor))
  } catch {
    // The caller counts it as unreadable.
    return undefined
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** Source code may hold a NUL in a string, but not many. */
const MAX_NULS_IN_TEXT = 8

const UTF_16_MARKS = new Map([
  [0xfffe, new TextDecoder('utf-16le')],
  [0xfeff, new TextDecoder('utf-16be')],
])

const utf16Of = (bytes: Buffer): TextDecoder | undefined =>
  bytes.length < 2 ? undefined : UTF_16_MARKS.get(bytes.readUInt16BE())

export const isUtf16 = (bytes: Buffer): boolean => utf16Of(bytes) !== undefined

export function isBinary(bytes: Buffer): boolean {
  const start = bytes.subarray(0, 8000)
  return start.includes(0) && !isUtf16(bytes) && start.filter(byte => byte === 0).length > MAX_NULS_IN_TEXT
}

/** Without a byte-order mark, and with plain line ends. */
export function textOf(bytes: Buffer): string {
  const text = utf16Of(bytes)?.decode(bytes) ?? bytes.toString().replace(/^\ufeff/, '')
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}
