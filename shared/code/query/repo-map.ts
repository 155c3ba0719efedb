import { cached, groupBy } from '../../base/maps.ts'
import { Binder } from '../bind/binder.ts'
import type { Site } from '../facts.ts'
import type { IndexedFile } from '../graph.ts'
import { folderOf } from '../relative-paths.ts'
import { byPath, type Declared, type Source } from '../source.ts'
import { areaOf, type Context, type Located, locate } from './context.ts'

const DEFAULT_FOLDERS = 16
const HUBS_PER_FOLDER = 3
const HOTSPOTS = 12
/** In a larger project, use is counted in an even sample of the files. */
const MAX_COUNTED_FILES = 4000

export interface FolderSummary {
  path: string
  files: number
  definitions: number
  /** Its files that most other files use. */
  hubs: { path: string; users: number }[]
}

export interface RepoMap {
  files: number
  definitions: number
  skipped: number
  languages: [name: string, files: number][]
  folders: FolderSummary[]
  /** How many smaller folders did not fit. */
  moreFolders: number
  /** The definitions that most other files use. */
  hotspots: (Located & { users: number })[]
}

const definitionCount = (files: IndexedFile[]): number =>
  files.reduce((sum, file) => sum + file.record.definitionCount, 0)

export function repoMap(context: Context, input: { in?: string; folders?: number }): RepoMap {
  const { folders: budget = DEFAULT_FOLDERS } = input
  const area = areaOf(context.worktree, input.in)
  const files = context.graph.all().filter(file => area.has(file.path))
  const users = [...usersOfDefinitions(context)].filter(([{ source }]) => area.has(source.path))
  const hubs = [...groupBy(users, ([{ source }]) => source.path)]
    .map(([path, used]) => ({ path, users: new Set(used.flatMap(([, sources]) => [...sources])).size }))
    .sort((a, b) => b.users - a.users || byPath(a, b))
  const folders = divide(context.worktree.hasFolder(area.path) ? area.path : folderOf(area.path), files, budget).map(
    ([path, inside]): FolderSummary => {
      const paths = new Set(inside.map(file => file.path))
      const own = hubs.filter(hub => paths.has(hub.path)).slice(0, HUBS_PER_FOLDER)
      return { path, files: inside.length, definitions: definitionCount(inside), hubs: own }
    },
  )
  const hotspots = users.map(([declared, sources]) => ({ ...locate(declared), users: sources.size }))
  return {
    files: files.length,
    definitions: definitionCount(files),
    skipped: files.filter(file => file.skipped).length,
    languages: [...groupBy(files, file => file.language.name)]
      .map(([name, all]): [string, number] => [name, all.length])
      .sort((a, b) => b[1] - a[1]),
    folders: folders.slice(0, budget).sort(byPath),
    moreFolders: Math.max(0, folders.length - budget),
    hotspots: hotspots.sort((a, b) => b.users - a.users || byPath(a, b) || a.line - b.line).slice(0, HOTSPOTS),
  }
}

type Group = [folder: string, files: IndexedFile[]]

function split([folder, files]: Group): Group[] {
  const start = folder ? folder.length + 1 : 0
  return [
    ...groupBy(files, ({ path }) => (path.includes('/', start) ? path.slice(0, path.indexOf('/', start)) : folder)),
  ]
}

/** Opens the largest folder for as long as it holds much of the code. The result is largest first. */
function divide(top: string, files: IndexedFile[], budget: number): Group[] {
  const weight = ([, inside]: Group): number => inside.reduce((sum, file) => sum + (file.isTest ? 0.2 : 1), 0)
  const whole = weight([top, files])
  let groups: Group[] = files.length > 0 ? [[top, files]] : []
  const closed = new Set<string>()
  for (;;) {
    groups.sort((a, b) => weight(b) - weight(a))
    const largest = groups.find(([folder]) => !closed.has(folder))
    if (!largest) return groups
    closed.add(largest[0])
    const parts = split(largest)
    if (groups.length + parts.length - 1 <= budget || weight(largest) > whole / 2)
      groups = [...groups.filter(group => group !== largest), ...parts]
  }
}

/** Sites that name their target outright. Following every method call would cost seconds and change little. */
function isDirect({ facts }: Source, [, , , ref]: Site): boolean {
  const expression = facts.expressions[ref]
  if (expression?.[0] !== 'member') return expression?.[0] !== 'definition'
  const receiver = facts.expressions[expression[1]]?.[0]
  return receiver === 'import' || receiver === 'global' || receiver === 'first'
}

/** For each definition outside the tests, the other files outside the tests that use it. */
function usersOfDefinitions({ graph, paths }: Context): Map<Declared, Set<Source>> {
  const binder = new Binder(graph, paths)
  const users = new Map<Declared, Set<Source>>()
  const files = graph.all().filter(file => !file.isTest)
  const stride = Math.ceil(files.length / MAX_COUNTED_FILES)
  for (const file of files.filter((_, index) => index % stride === 0)) {
    const source = graph.load(file)
    const sites = new Map(source.facts.sites.filter(site => isDirect(source, site)).map(site => [site[3], site]))
    for (const site of sites.values()) {
      // Of several overloads, the first stands for all.
      const [target] = binder.bind(source, site).targets
      if (target && target.source !== source && !graph.file(target.source.path)?.isTest)
        cached(users, target, () => new Set()).add(source)
    }
  }
  return users
}
