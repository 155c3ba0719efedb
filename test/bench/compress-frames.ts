// usage: node compress-frames.ts LOG, on Node 24, since 20 has no zstd compressor.
// Rewrites a DSH log as the host stores one: in a frame for each write, which does not say how long its text is.
import { readFileSync, writeFileSync } from 'node:fs'
import { constants, zstdCompressSync } from 'node:zlib'

const WRITE_START = /^(?=\{"type":"(?:tool|turn|assistant)\/)/m
const SINGLE_SEGMENT = 0x20
const WINDOW_OF_2_MB = 0x58
const params = { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0 }

function frameOf(text) {
  const frame = zstdCompressSync(text, { params })
  if (!(frame[4] & SINGLE_SEGMENT)) frame[5] = WINDOW_OF_2_MB
  return frame
}

const [path] = process.argv.slice(2)
writeFileSync(path, Buffer.concat(readFileSync(path, 'utf8').split(WRITE_START).map(frameOf)))
