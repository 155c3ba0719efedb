// Reads and writes files that belong to the user, where every byte that is not ours must survive.
import { isUtf8 } from 'node:buffer'
import {
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { codeOf, messageOf, OffshootError } from '../../shared/base/error.ts'

const OWNER_ONLY = 0o600
const OWNER_WRITES = 0o200
const PERMISSION_BITS = 0o7777

/** The text with its byte order mark, or undefined where there is no file. */
export function readText(path: string): string | undefined {
  let bytes: Buffer
  try {
    bytes = readFileSync(path)
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw leftAlone(path, `cannot be read (${messageOf(error)})`)
  }
  if (!isUtf8(bytes)) throw leftAlone(path, 'is not saved as UTF-8')
  return bytes.toString()
}

/** Replaces a file in one move, keeping its mode, its owner and any link to it. Undefined removes it. */
export function writeText(path: string, text: string | undefined): void {
  const file = realPath(path)
  const old = statSync(file, { throwIfNoEntry: false })
  // A rename would get past the file's own mode.
  if (old && !(old.mode & OWNER_WRITES)) throw leftAlone(path, 'is read-only')
  try {
    if (text === undefined) rmSync(file, { force: true })
    else replace(file, text, old)
  } catch (error) {
    throw leftAlone(path, `cannot be written (${codeOf(error)})`)
  }
}

function replace(file: string, text: string, old: Stats | undefined): void {
  const draft = `${file}.offshoot-${process.pid}`
  mkdirSync(dirname(file), { recursive: true })
  try {
    writeFileSync(draft, text, { mode: OWNER_ONLY, flush: true })
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid)
    if (old) chmodSync(draft, old.mode & PERMISSION_BITS)
    renameSync(draft, file)
  } finally {
    rmSync(draft, { force: true })
  }
}

/** Follows links, also to a file that does not exist yet. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path)
  if (path === dirname(path)) return path
  const place = join(realPath(dirname(path)), basename(path))
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()
  return isLink ? realPath(resolve(dirname(place), readlinkSync(place))) : place
}

export function lineEnding(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n'
}

export function leftAlone(path: string, cause: string): OffshootError {
  return new OffshootError('unreadable', `${path} ${cause}, and was left as it is. Mend it and try again.`)
}
