import { type Dirent, existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { OffshootError } from '../../base/error.ts'
import { MAX_SOURCE_FILES } from '../../base/limits.ts'
import { cached, groupBy } from '../../base/maps.ts'
import { findProject } from '../../base/project.ts'
import { count } from '../../base/text.ts'
import { languageOf } from '../languages.ts'
import { folderOf, nameOf, pathIn } from '../relative-paths.ts'
import { stampOf, statOf, withBytes } from './disk.ts'
import { IgnoreRules } from './ignore-rules.ts'
import type { Watcher } from './watcher.ts'

/** Other people's code, even where no rule ignores it. */
const NEVER_ENTERED = new Set(['.git', 'node_modules', 'site-packages', '__pycache__', '.yarn'])

export interface Repository {
  /** `''` for the worktree itself, or the folder of a repository nested in it. */
  path: string
  rules: IgnoreRules
}

interface Entry {
  isFolder: boolean
  /** Also true until git has been asked. */
  isIgnored: boolean
}

interface Folder {
  stamp: string
  /** The text of its `.gitignore`. */
  gitignore: string | undefined
  repository: Repository
  entries: Map<string, Entry>
}

interface Newcomer {
  path: string
  entry: Entry
  repository: Repository
}

/** The files of a worktree that git does not ignore, by relative path with `/`. Links are left out. */
export class Listing {
  readonly files = new Set<string>()
  readonly folders = new Map<string, Folder>()
  readonly repositories = new Map<string, Repository>()
  /** The files that came or went. The reader empties it. */
  readonly moved = new Set<string>()
  watcher: Watcher | undefined
  private readonly root: string
  private sourceCount = 0

  constructor(root: string) {
    this.root = root
  }

  /** Reads these folders again, and all that is new below them. */
  read(paths: Iterable<string>): void {
    for (let level = [...paths].sort(); level.length > 0; ) {
      const newcomers = level.flatMap(path => this.readFolder(path))
      level = []
      for (const [repository, group] of groupBy(newcomers, newcomer => newcomer.repository)) {
        const inRepository = (path: string): string => (repository.path ? path.slice(repository.path.length + 1) : path)
        const ignored = repository.rules.ignored(group.map(({ path }) => inRepository(path)))
        for (const { path, entry } of group) {
          entry.isIgnored = ignored.has(inRepository(path))
          if (entry.isIgnored) continue
          if (entry.isFolder) level.push(path)
          else this.addFile(path)
        }
      }
    }
  }

  /** Forgets an entry and all below it, so that the next reading of its folder finds it anew. */
  forget(path: string): void {
    if (path) this.folders.get(folderOf(path))?.entries.delete(nameOf(path))
    if (this.files.delete(path)) {
      this.moved.add(path)
      if (languageOf(path)) this.sourceCount--
    }
    for (const name of this.folders.get(path)?.entries.keys() ?? []) this.forget(pathIn(path, name))
    this.folders.delete(path)
    this.repositories.delete(path)
    this.watcher?.remove(path)
  }

  gitignoreIn(folder: string): string | undefined {
    return withBytes(join(this.root, folder, '.gitignore'), String)
  }

  private addFile(path: string): void {
    this.files.add(path)
    this.moved.add(path)
    if (languageOf(path) && ++this.sourceCount > MAX_SOURCE_FILES) {
      const limit = count(MAX_SOURCE_FILES, 'source file')
      throw new OffshootError(
        'too-large',
        `${this.root} has more than ${limit}. Have git ignore those that are generated.`,
      )
    }
  }

  private readFolder(path: string): Newcomer[] {
    const parent = this.folders.get(folderOf(path))
    const own = parent?.entries.get(nameOf(path))
    if (path && (!own?.isFolder || own.isIgnored)) return []
    const absolute = join(this.root, path)
    // The watch and the stamp come before the reading, so that no change falls between them.
    this.watcher?.add(path)
    const stats = statOf(absolute)
    const all = stats?.isDirectory() ? entriesOf(absolute) : []
    const isNested = path !== '' && all.some(entry => entry.name === '.git') && isCheckout(absolute)
    const gitignore = all.some(entry => entry.name === '.gitignore') ? this.gitignoreIn(path) : undefined
    const known = this.folders.get(path)
    if (known && (gitignore !== known.gitignore || (path && isNested !== this.repositories.has(path)))) this.empty(path)
    // A linked worktree kept inside this one is a second copy of the same code.
    const isCopy = isNested && findProject(absolute).root !== absolute
    const present = new Map(isCopy ? [] : all.filter(isListed).map(entry => [entry.name, entry.isDirectory()]))

    const repository =
      parent && path && !isNested ? parent.repository : this.repositoryAt(path, path ? parent : undefined)
    const entries = known?.entries ?? new Map<string, Entry>()
    this.folders.set(path, { stamp: stats ? stampOf(stats) : '', gitignore, repository, entries })
    for (const [name, { isFolder }] of entries) if (present.get(name) !== isFolder) this.forget(pathIn(path, name))
    const newcomers: Newcomer[] = []
    for (const [name, isFolder] of present) {
      if (entries.has(name)) continue
      const entry = { isFolder, isIgnored: true }
      entries.set(name, entry)
      newcomers.push({ path: pathIn(path, name), entry, repository })
    }
    return newcomers
  }

  /** Forgets all that is in a folder, for when the rules that hold there change. */
  empty(path: string): void {
    for (const name of this.folders.get(path)?.entries.keys() ?? []) this.forget(pathIn(path, name))
    this.repositories.delete(path)
  }

  private repositoryAt(path: string, parent: Folder | undefined): Repository {
    try {
      return cached(this.repositories, path, () => ({ path, rules: new IgnoreRules(join(this.root, path)) }))
    } catch (error) {
      // A nested repository that git refuses, as damaged or as another user's, is a plain folder.
      if (parent) return parent.repository
      throw error
    }
  }
}

const isListed = (entry: Dirent): boolean => (entry.isFile() || entry.isDirectory()) && !NEVER_ENTERED.has(entry.name)

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    // Gone, or closed to us: git sees nothing there either.
    return []
  }
}

/** A stray `.git`, such as that of a worktree whose repository is gone, makes no repository. */
function isCheckout(folder: string): boolean {
  const dotGit = join(folder, '.git')
  const pointer = statOf(dotGit)?.isFile() ? withBytes(dotGit, String)?.replace('gitdir:', '').trim() : '.git'
  return existsSync(resolve(folder, pointer ?? '', 'HEAD'))
}
