import { posix } from 'node:path'
import { cached } from '../../base/maps.ts'
import { ancestors, folderOf, nameOf, pathIn } from '../relative-paths.ts'
import type { Worktree } from '../sync/worktree.ts'
import { ScriptPaths } from './script-paths.ts'

/** Where imports lead. It holds for as long as the worktree's `layout` stays the same. */
export class ModulePaths {
  private readonly worktree: Worktree
  private readonly scripts: ScriptPaths
  private readonly resolved = new Map<string, string | undefined>()
  private pythonRoots: string[] | undefined
  private goModules: { name: string; folder: string }[] | undefined
  private crates: Map<string | undefined, string> | undefined

  constructor(worktree: Worktree) {
    this.worktree = worktree
    this.scripts = new ScriptPaths(worktree)
  }

  script(from: string, specifier: string): string | undefined {
    const folder = folderOf(from)
    return cached(this.resolved, `script\0${folder}\0${specifier}`, () => this.scripts.resolve(folder, specifier))
  }

  /** The file of a module such as `shop.cart` or `..cart`. */
  python(from: string, specifier: string): string | undefined {
    const folder = folderOf(from)
    return cached(this.resolved, `python\0${folder}\0${specifier}`, () => {
      const dots = specifier.search(/[^.]|$/)
      const module = specifier.slice(dots).replaceAll('.', '/')
      const roots = dots > 0 ? ancestors(folder).slice(dots - 1, dots) : this.rootsFor(folder)
      const bases = roots.map(root => (module ? pathIn(root, module) : root))
      const files = bases.flatMap(base => [
        pathIn(base, '__init__.py'),
        `${base}.py`,
        `${base}.pyi`,
        pathIn(base, '__init__.pyi'),
      ])
      return files.find(file => this.worktree.files.has(file))
    })
  }

  /** The folder of a package. */
  go(specifier: string): string | undefined {
    this.goModules ??= this.named('go.mod')
      .map(path => ({
        name: /^module\s+"?([^\s"]+)/m.exec(this.worktree.readSettings(path) ?? '')?.[1] ?? '',
        folder: folderOf(path),
      }))
      .sort((a, b) => b.name.length - a.name.length)
    if (this.goModules.length === 0) return this.folderEnding(specifier)
    const module = this.goModules.find(({ name }) => `${specifier}/`.startsWith(`${name}/`))
    if (!module) return undefined
    return specifier === module.name ? module.folder : pathIn(module.folder, specifier.slice(module.name.length + 1))
  }

  /** The root file of one of the project's own Rust libraries. */
  crate(name: string): string | undefined {
    this.crates ??= new Map(
      this.named('Cargo.toml').map(path => {
        const manifest = this.worktree.readSettings(path) ?? ''
        const crate = setting(manifest, 'lib', 'name') ?? setting(manifest, 'package', 'name')
        return [
          crate?.replaceAll('-', '_'),
          posix.join(folderOf(path), setting(manifest, 'lib', 'path') ?? 'src/lib.rs'),
        ]
      }),
    )
    return this.crates.get(name)
  }

  /** With no `go.mod`, an import such as `example.com/shop/tax` ends in its folder's path. */
  private folderEnding(specifier: string): string | undefined {
    const parts = specifier.split('/')
    return parts
      .slice(1)
      .map((_, index) => parts.slice(index + 1).join('/'))
      .find(path => this.worktree.hasFolder(path))
  }

  /** Where Python would look: folders above the file that are no package, then each folder that holds one. */
  private rootsFor(folder: string): string[] {
    const isPackage = (each: string): boolean => each !== '' && this.worktree.files.has(pathIn(each, '__init__.py'))
    const isInPackage = (each: string): boolean => ancestors(each).some(isPackage)
    this.pythonRoots ??= [...new Set(['src', ...this.named('__init__.py').map(path => folderOf(folderOf(path)))])]
      .filter(root => !isInPackage(root))
      .sort((a, b) => a.length - b.length)
    return [...ancestors(folder).filter(each => !isPackage(each)), ...this.pythonRoots]
  }

  private named(name: string): string[] {
    return [...this.worktree.files].filter(path => nameOf(path) === name).sort()
  }
}

/** A string in one table of a TOML file, which may be half written. */
function setting(toml: string, table: string, key: string): string | undefined {
  const body = toml.split(/^(?=\[)/m).find(part => part.startsWith(`[${table}]`))
  return new RegExp(`^${key}\\s*=\\s*["'](.+?)["']`, 'm').exec(body ?? '')?.[1]
}
