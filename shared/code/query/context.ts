import { isAbsolute, posix, relative } from 'node:path'
import { OffshootError } from '../../base/error.ts'
import type { ModulePaths } from '../bind/module-paths.ts'
import type { Kind } from '../facts.ts'
import type { Graph } from '../graph.ts'
import { type Declared, fullName } from '../source.ts'
import type { Worktree } from '../sync/worktree.ts'

/** What a query works on, just after a sync. */
export interface Context {
  graph: Graph
  worktree: Worktree
  paths: ModulePaths
}

export interface Located {
  name: string
  kind: Kind
  path: string
  line: number
}

export function locate(declared: Declared): Located {
  const { kind, line } = declared.definition
  return { name: fullName(declared), kind, path: declared.source.path, line }
}

const MAX_LISTED_CHOICES = 10

/** A path as a person or a model writes it, made relative to the worktree. A `:line` at its end is dropped. */
function normalise({ root }: Worktree, given: string): string {
  const inside = isAbsolute(given) ? relative(root, given) : given
  const path = posix.normalize(inside.replaceAll('\\', '/')).replace(/\/$|:\d+(?:-\d+)?$/, '')
  if (/^\.\.(?:\/|$)/.test(path) || isAbsolute(path)) {
    throw new OffshootError('bad-input', `${given} is outside the project. Give a path inside ${root}.`)
  }
  return path === '.' ? '' : path
}

/** The listed files that a path, or the end of one, names. */
export function filesNamed(worktree: Worktree, given: string): string[] {
  const path = normalise(worktree, given)
  if (worktree.files.has(path)) return [path]
  // An accent may be spelt in two ways, and macOS often writes the other.
  const ending = `/${path.normalize()}`
  return [...worktree.files].filter(file => `/${file.normalize()}`.endsWith(ending)).sort()
}

export function oneFile(worktree: Worktree, given: string): string {
  const [first, ...others] = filesNamed(worktree, given)
  if (!first && worktree.hasFolder(normalise(worktree, given)))
    throw new OffshootError('bad-input', `${given} is a folder. Give a file, or call repo_map with \`in\`.`)
  if (!first) throw new OffshootError('not-found', `There is no file ${given} in the project, or git ignores it.`)
  if (others.length === 0) return first
  const listed = [first, ...others].slice(0, MAX_LISTED_CHOICES).join(', ')
  const more = others.length >= MAX_LISTED_CHOICES ? ', …' : ''
  throw new OffshootError('ambiguous', `${others.length + 1} files are named ${given}. Give one of: ${listed}${more}`)
}

export interface Area {
  /** `''` for the whole project. */
  path: string
  has(path: string): boolean
}

/** The file or folder that a query's `in` names. */
export function areaOf(worktree: Worktree, given = ''): Area {
  const folder = normalise(worktree, given)
  if (worktree.hasFolder(folder)) return { path: folder, has: path => !folder || path.startsWith(`${folder}/`) }
  if (filesNamed(worktree, given).length === 0) {
    throw new OffshootError('not-found', `There is no file or folder ${given} in the project, or git ignores it.`)
  }
  const file = oneFile(worktree, given)
  return { path: file, has: path => path === file }
}
