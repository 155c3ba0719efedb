// Resolves TypeScript and JavaScript specifiers against the listed files alone, so nothing outside them is read.

import { posix } from 'node:path'
import { cached } from '../../base/maps.ts'
import { languageOf } from '../languages.ts'
import { ancestors, folderOf, pathIn } from '../relative-paths.ts'
import type { Worktree } from '../sync/worktree.ts'
import { asObject, type Json, mapped, Packages, readJson, stringsIn, withSources } from './packages.ts'

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.vue']
const MAX_EXTENDS_DEPTH = 8

/** What a tsconfig says of paths. Folders are relative to the worktree. */
interface Aliases {
  baseUrl?: string
  paths?: { table: Json; folder: string }
}

/** Bundlers' settings are code, and are not read. But by custom `@/` and `~/` mean the source folder of an app. */
const ROOT_ALIAS = /^[@~]\//

function fromRoots(folder: string, specifier: string): string[] {
  const path = specifier.replace(ROOT_ALIAS, '')
  return ancestors(folder)
    .reverse()
    .flatMap(root => [posix.join(root, 'src', path), posix.join(root, path)])
}

export class ScriptPaths {
  private readonly worktree: Worktree
  private readonly packages: Packages
  private readonly aliases = new Map<string, Aliases[]>()
  private readonly configs = new Map<string, Aliases>()

  constructor(worktree: Worktree) {
    this.worktree = worktree
    this.packages = new Packages(worktree)
  }

  resolve(folder: string, request: string): string | undefined {
    const specifier = request.replace(/\?.*/, '')
    if (specifier.startsWith('.')) return this.firstFile([posix.join(folder, specifier)])
    if (ROOT_ALIAS.test(specifier))
      return this.firstFile([...this.aliased(folder, specifier), ...fromRoots(folder, specifier)])
    return (
      this.firstFile(this.aliased(folder, specifier)) ??
      this.firstFile(
        specifier.startsWith('#') ? this.ownImports(folder, specifier) : this.packages.candidates(specifier),
      )
    )
  }

  private firstFile(candidates: string[]): string | undefined {
    for (const candidate of candidates) {
      const path = candidate.replace(/^\.$|^\.\/$|\/$/, '')
      const bare = path.replace(/\.([cm]?)jsx?$/, '')
      const typed = bare === path ? [] : [path.replace(/js(x?)$/, 'ts$1'), `${bare}.tsx`]
      const files = [
        ...typed,
        path,
        ...EXTENSIONS.map(end => bare + end),
        ...EXTENSIONS.map(end => pathIn(path, `index${end}`)),
      ]
      const found = files.find(file => this.worktree.files.has(file) && languageOf(file)?.modules === 'script')
      if (found) return found
    }
    return undefined
  }

  private ownImports(from: string, specifier: string): string[] {
    const folder = ancestors(from).find(each => this.worktree.files.has(pathIn(each, 'package.json'))) ?? ''
    return withSources(
      folder,
      mapped(asObject(readJson(this.worktree, pathIn(folder, 'package.json')).imports), specifier),
    )
  }

  private aliased(from: string, specifier: string): string[] {
    const all = new Set(ancestors(from).flatMap(folder => cached(this.aliases, folder, () => this.aliasesIn(folder))))
    return [...all].flatMap(({ baseUrl, paths }) => [
      ...(paths ? mapped(paths.table, specifier).map(target => posix.join(baseUrl ?? paths.folder, target)) : []),
      ...(baseUrl === undefined ? [] : [posix.join(baseUrl, specifier)]),
    ])
  }

  /** A folder's own config, and those beside it that it refers to, such as `tsconfig.app.json`. */
  private aliasesIn(folder: string): Aliases[] {
    const own = ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].map(name => pathIn(folder, name))
    const present = own.filter(path => this.worktree.files.has(path))
    const referred = present.flatMap(path => stringsIn(readJson(this.worktree, path).references))
    const beside = referred.map(path => posix.join(folder, path)).filter(path => folderOf(path) === folder)
    return [...present, ...beside].map(path => this.config(path, 0)).filter(aliases => aliases.paths || aliases.baseUrl)
  }

  private config(path: string, depth: number): Aliases {
    if (depth > MAX_EXTENDS_DEPTH) return {}
    return cached(this.configs, path, () => {
      const folder = folderOf(path)
      const { extends: bases, compilerOptions } = readJson(this.worktree, path)
      const inherited = stringsIn(bases).map(base => this.config(this.configPath(folder, base), depth + 1))
      const { baseUrl, paths } = asObject(compilerOptions)
      return Object.assign(
        {},
        ...inherited,
        typeof baseUrl === 'string' && { baseUrl: posix.join(folder, baseUrl) },
        paths && { paths: { table: asObject(paths), folder } },
      )
    })
  }

  private configPath(folder: string, specifier: string): string {
    const inPackage = specifier.startsWith('.') ? undefined : this.packages.locate(specifier)
    const path = inPackage ? posix.join(inPackage.folder, inPackage.subpath) : posix.join(folder, specifier)
    return [path, `${path}.json`].find(file => this.worktree.files.has(file)) ?? `${path}/tsconfig.json`
  }
}
