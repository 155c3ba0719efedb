import { hash } from 'node:crypto'
import { join } from 'node:path'
import { MAX_SOURCE_FILE_BYTES } from '../../base/limits.ts'
import { emptyFacts, type Facts } from '../facts.ts'
import { FileRecord } from '../file-record.ts'
import type { IndexedFile } from '../graph.ts'
import { isBinary, stampOf, statOf, textOf, withBytes } from './disk.ts'
import type { SavedFile } from './store.ts'

/** A source file as it is on disk now. */
export interface Snapshot extends Pick<IndexedFile, 'path' | 'stamp' | 'hash' | 'skipped'> {
  bytes?: Buffer
}

/** Gives the facts of a text, or `undefined` when no parser can read it. */
export type Parse = (path: string, text: string) => Promise<Facts | undefined>

export function currentStamp(root: string, path: string): string {
  const stats = statOf(join(root, path))
  return stats ? stampOf(stats) : ''
}

export function takeSnapshot(root: string, path: string): Snapshot {
  const absolute = join(root, path)
  const stats = statOf(absolute)
  const stamp = stats ? stampOf(stats) : ''
  if (stats && stats.size > MAX_SOURCE_FILE_BYTES)
    return { path, stamp, hash: `${stats.size} bytes`, skipped: 'too-large' }
  const bytes = withBytes(absolute, lent => Buffer.from(lent))
  if (!bytes) return { path, stamp, hash: 'unreadable', skipped: 'unreadable' }
  // Such as a video whose name ends in `.ts`.
  return {
    path,
    stamp,
    hash: hash('sha1', bytes, 'base64'),
    ...(isBinary(bytes) ? { skipped: 'unreadable' } : { bytes }),
  }
}

export async function parseSnapshot({ bytes, ...file }: Snapshot, parse: Parse): Promise<SavedFile> {
  const text = bytes ? textOf(bytes) : ''
  const facts = bytes && (await parse(file.path, text))
  const skipped = facts ? undefined : (file.skipped ?? 'unreadable')
  return { ...file, skipped, record: FileRecord.of(file.path, text, facts ?? emptyFacts()) }
}
