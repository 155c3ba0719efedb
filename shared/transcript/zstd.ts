// DSH appends a zstd frame for each write, so a log has thousands. The decoder is given them one at a time: left to
// itself it recurses once per frame, sets up a 2 MB window for each, and gives up at the first that is damaged.
// The layout of frames and blocks is that of RFC 8878.
import { Decompress, decompress } from 'fzstd'
import { type ByteReader, bytesAt, chunksOf, readingAhead } from './chunks.ts'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const LONGEST_HEADER_BYTES = 18
const BLOCK_HEADER_BYTES = 3
const CHECKSUM_BYTES = 4
const RUN_BLOCK = 1
const WINDOW_AT = 5
const SMALLEST_WINDOW_BITS = 10
/** A block holds at most 128 kB. */
const BLOCK_BITS = 17
/** Few frames unpack to more than this many times their size, and their entropy-coded part never does. */
const LIKELY_RATIO = 8
/** The format's own tools refuse a larger window too. */
const MAX_WINDOW_BYTES = 2 ** 27

export function isCompressed(file: number): boolean {
  return bytesAt(file, 0, MAGIC.length).equals(MAGIC)
}

/** The text of each frame that starts at or after an offset, in pieces, with `undefined` for each damaged frame. */
export function* decompressed(file: number, from: number): Generator<Buffer | undefined> {
  const read = readingAhead(file)
  const nextFrame = (position: number): number | undefined =>
    read(position, MAGIC.length).equals(MAGIC) ? position : findFrame(file, position)
  for (let start = nextFrame(from); start !== undefined; ) {
    const end: number | undefined = yield* frameAt(read, start)
    if (end === undefined) yield undefined
    start = nextFrame(end ?? start + 1)
  }
}

function findFrame(file: number, from: number): number | undefined {
  let position = from
  let overlap = Buffer.alloc(0)
  for (const chunk of chunksOf(file, from)) {
    const found = Buffer.concat([overlap, chunk]).indexOf(MAGIC)
    if (found >= 0) return position - overlap.length + found
    position += chunk.length
    overlap = Buffer.from(chunk.subarray(1 - MAGIC.length))
  }
  return undefined
}

/** Returns where the frame ends, unless it is damaged. */
function* frameAt(read: ByteReader, start: number): Generator<Buffer, number | undefined> {
  const header = headerOf(read(start, LONGEST_HEADER_BYTES))
  if (!header) return undefined
  const pieces: Uint8Array[] = []
  const decoder = new Decompress(piece => pieces.push(piece))
  for (let from = start, block = start + header.length; ; from = block) {
    const blockHeader = read(block, BLOCK_HEADER_BYTES)
    if (blockHeader.length < BLOCK_HEADER_BYTES) return undefined
    const bits = blockHeader.readUIntLE(0, BLOCK_HEADER_BYTES)
    const isLast = (bits & 1) === 1
    const isRun = ((bits >> 1) & 3) === RUN_BLOCK
    block += BLOCK_HEADER_BYTES + (isRun ? 1 : bits >> 3) + (isLast && header.hasChecksum ? CHECKSUM_BYTES : 0)
    const bytes = read(from, block - from)
    if (bytes.length < block - from) return undefined
    try {
      if (isLast && from === start && header.hasWindow && !isRun) pieces.push(decodedAlone(bytes))
      else decoder.push(bytes, isLast)
    } catch {
      // The frame is corrupt, which the caller counts.
      return undefined
    }
    for (const piece of pieces.splice(0)) yield Buffer.from(piece.buffer, piece.byteOffset, piece.length)
    if (isLast) return block
  }
}

/**
 * A frame of one block. It does not say how long its text is, and clearing a window for the longest takes longer than
 * decoding. So it is given a likely window first, and the full one only if its text fills that.
 */
function decodedAlone(frame: Buffer): Uint8Array {
  const decodedIn = (bits: number): Uint8Array => {
    frame[WINDOW_AT] = (bits - SMALLEST_WINDOW_BITS) << 3
    return decompress(frame)
  }
  const likelyBits = Math.max(SMALLEST_WINDOW_BITS, Math.ceil(Math.log2(frame.length * LIKELY_RATIO)))
  const text = likelyBits < BLOCK_BITS ? decodedIn(likelyBits) : undefined
  return text && text.length < 2 ** likelyBits ? text : decodedIn(BLOCK_BITS)
}

function headerOf(bytes: Buffer): { length: number; hasWindow: boolean; hasChecksum: boolean } | undefined {
  const { 4: flags = 0, [WINDOW_AT]: descriptor = 0 } = bytes
  const hasWindow = (flags & 0x20) === 0
  const dictionaryBytes = [0, 1, 2, 4][flags & 3] ?? 0
  const sizeBytes = [hasWindow ? 0 : 1, 2, 4, 8][flags >> 6] ?? 0
  const sizeAt = WINDOW_AT + Number(hasWindow) + dictionaryBytes
  const length = sizeAt + sizeBytes
  if (bytes.length < length) return undefined
  const windowBytes = hasWindow
    ? 2 ** (SMALLEST_WINDOW_BITS + (descriptor >> 3))
    : bytes.readUIntLE(sizeAt, Math.min(sizeBytes, 6))
  return windowBytes > MAX_WINDOW_BYTES ? undefined : { length, hasWindow, hasChecksum: (flags & 4) !== 0 }
}
