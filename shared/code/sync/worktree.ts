import { join, sep } from 'node:path'
import { MAX_SOURCE_FILE_BYTES } from '../../base/limits.ts'
import { folderOf, pathIn } from '../relative-paths.ts'
import { isBinary, isUtf16, stampOf, statOf, textOf, withBytes } from './disk.ts'
import { Listing } from './listing.ts'
import { canWatch, type Touch, Watcher } from './watcher.ts'

/** A worktree's files, and which of them may have changed. Events are used where they can be trusted, else a sweep. */
export class Worktree {
  readonly root: string
  /** Goes up whenever a file comes or goes, or a settings file that was read changes. */
  layout = 0
  private listing: Listing
  private readonly settings = new Map<string, string | undefined>()
  private scans = 0

  constructor(root: string) {
    this.root = root
    this.listing = new Listing(root)
  }

  get files(): ReadonlySet<string> {
    return this.listing.files
  }

  hasFolder(path: string): boolean {
    return this.listing.folders.has(path)
  }

  /** The text of a listed file, or `''` if it is binary or its UTF-8 is not wanted. No other path can be read. */
  read(path: string, isWanted = (_: Buffer): boolean => true): string | undefined {
    if (!this.files.has(path)) return undefined
    const decoded = (bytes: Buffer): string =>
      isUtf16(bytes) || (isWanted(bytes) && !isBinary(bytes)) ? textOf(bytes) : ''
    return withBytes(this.root + sep + path, decoded)
  }

  isTooLarge(path: string): boolean {
    return (statOf(join(this.root, path))?.size ?? 0) > MAX_SOURCE_FILE_BYTES
  }

  /** Reads a file such as `tsconfig.json`, whose later change will raise `layout`. */
  readSettings(path: string): string | undefined {
    if (!this.files.has(path)) return undefined
    if (!this.settings.has(path)) this.settings.set(path, this.read(path))
    return this.settings.get(path)
  }

  /** The paths that may have changed since the last scan, or `'all'`. */
  async scan(): Promise<Set<string> | 'all'> {
    const touches = await this.listing.watcher?.take()
    try {
      const suspects = touches && !touches.some(touch => touch.name === '.git') ? this.follow(touches) : this.sweep()
      this.noteLayout(suspects)
      return suspects
    } catch (error) {
      this.close()
      throw error
    }
  }

  close(): void {
    this.listing.watcher?.close()
    this.listing = new Listing(this.root)
  }

  private follow(touches: Touch[]): Set<string> {
    const { listing } = this
    const stale = new Set<string>()
    for (const { folder, name, moved } of touches) {
      if (!listing.folders.has(folder)) continue
      if (moved || name === '.gitignore') stale.add(folder)
      // A folder that was replaced keeps its name, but its watch stays with the old one.
      if (moved && listing.folders.has(pathIn(folder, name))) listing.forget(pathIn(folder, name))
    }
    this.update(stale)
    return new Set([...touches.map(({ folder, name }) => pathIn(folder, name)), ...listing.moved])
  }

  private sweep(): 'all' {
    const { listing } = this
    // A command that asks once is spared the cost of watching.
    if (this.scans++ > 0 && !listing.watcher && canWatch(this.root)) listing.watcher = new Watcher(this.root)
    listing.watcher?.close()
    const stale = new Set(listing.folders.size === 0 ? [''] : [])
    for (const [path, { stamp, gitignore }] of listing.folders) {
      listing.watcher?.add(path)
      const stats = statOf(join(this.root, path))
      if (!stamp || !stats || stampOf(stats) !== stamp) stale.add(path)
      else if (gitignore !== undefined && listing.gitignoreIn(path) !== gitignore) stale.add(path)
    }
    this.update(stale)
    return 'all'
  }

  private update(stale: Set<string>): void {
    const { listing } = this
    for (const { path, rules } of [...listing.repositories.values()]) {
      if (!listing.repositories.has(path) || !statOf(join(this.root, path, '.git'))) continue
      if (rules.haveChanged()) {
        listing.empty(path)
        stale.add(path)
      } else for (const retracked of rules.takeRetracked()) this.askAgain(pathIn(path, retracked), stale)
    }
    listing.read(stale)
  }

  private askAgain(path: string, stale: Set<string>): void {
    if (!this.listing.folders.has(folderOf(path))) return
    this.listing.forget(path)
    stale.add(folderOf(path))
  }

  private noteLayout(suspects: Set<string> | 'all'): void {
    const isEdited = ([path, text]: [string, string | undefined]): boolean =>
      (suspects === 'all' || suspects.has(path)) && this.read(path) !== text
    if (this.listing.moved.size === 0 && ![...this.settings].some(isEdited)) return
    this.listing.moved.clear()
    this.settings.clear()
    this.layout++
  }
}
