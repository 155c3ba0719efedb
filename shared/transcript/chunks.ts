import { readSync } from 'node:fs'

/**
 * Reads start small, for callers that want only a log's head, and double up to the largest. They are no whole pages:
 * a large buffer starts 16 bytes into one, and AMD processors copy from a page's start to there four times slower.
 */
const FIRST_READ_BYTES = 8000
const LARGEST_READ_BYTES = 256_000
const AHEAD_BYTES = 64 * 1024

/** The bytes of an open file from an offset on. A chunk is valid only until the next. */
export function* chunksOf(file: number, from: number): Generator<Buffer> {
  let buffer = Buffer.allocUnsafe(FIRST_READ_BYTES)
  for (let position = from; ; ) {
    const size = readSync(file, buffer, 0, buffer.length, position)
    if (size === 0) return
    yield buffer.subarray(0, size)
    position += size
    if (buffer.length < LARGEST_READ_BYTES) buffer = Buffer.allocUnsafe(buffer.length * 2)
  }
}

/** Fewer bytes than asked for only at the end of the file. */
export function bytesAt(file: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length)
  return buffer.subarray(0, readSync(file, buffer, 0, length, position))
}

export type ByteReader = (position: number, length: number) => Buffer

/** As `bytesAt`, for many small reads that follow each other. */
export function readingAhead(file: number): ByteReader {
  let start = 0
  let held: Buffer = Buffer.alloc(0)
  return (position, length) => {
    if (position < start || position + length > start + held.length) {
      start = position
      held = bytesAt(file, position, Math.max(length, AHEAD_BYTES))
    }
    return held.subarray(position - start, position - start + length)
  }
}
