// A list of files on one line, as complete as its room allows, and the way back from that line.
import { groupBy } from '../../base/maps.ts'
import type { Wording } from '../wording.ts'

/** Below this, whole paths are easier to read and to copy than groups. */
const FEW_FILES = 4
/** How much of the budget paths may take, and how much bare names, the last complete form. */
const PATHS_SHARE = 0.2
const NAMES_SHARE = 0.35
const DEPTH = /^.+\/(?=[^/]+\/[^/]+$)/
const HOME_DEPTH = /^~\/.{24,}\/(?=[^/]+\/[^/]+$)/
const ITEM = /(?:\{[^{}]*\}|[^,]|,(?! ))+/g

/** Whole paths, else paths cut to their last folder, else names alone, else counts by folder. */
export function formatFiles(files: string[], budgetChars: number, wording: Wording): string {
  const paths = files.map(file => (file.startsWith('~/') ? file.replace(HOME_DEPTH, '~/…/') : file))
  const forms: [share: number, write: () => string][] = [
    [PATHS_SHARE, () => (paths.length <= FEW_FILES ? paths.join(', ') : grouped(paths))],
    [PATHS_SHARE, () => grouped([...new Set(paths.map(path => path.replace(DEPTH, '…/')))])],
    [NAMES_SHARE, () => [...new Set(paths.map(path => path.slice(nameStart(path))))].join(', ')],
  ]
  for (const [share, write] of files.length < budgetChars ? forms : []) {
    const text = write()
    if (text.length <= budgetChars * share) return text
  }
  return counted(paths, budgetChars * PATHS_SHARE, wording)
}

export function parseFiles(line: string): string[] {
  const items = (line.match(ITEM) ?? []).map(item => item.trim())
  return items.flatMap(item => {
    const [, folder, names] = /^([^{]*\/)\{(.*, .*)\}$/.exec(item) ?? []
    return names ? names.split(', ').map(name => folder + name) : [item]
  })
}

function grouped(files: string[]): string {
  const groups = byFolder(files).map(([folder, names]) =>
    folder && names.length > 1 ? `${folder}{${names.join(', ')}}` : names.map(name => folder + name).join(', '),
  )
  return groups.join(', ')
}

/** The fullest folders first. */
function counted(files: string[], maxChars: number, wording: Wording): string {
  const folders = byFolder(files).sort(([, a], [, b]) => b.length - a.length)
  const items: string[] = []
  let room = maxChars - wording.more(files.length).length
  let left = files.length
  for (const [folder, names] of folders) {
    const item = names.length > 1 ? `${folder || './'} (${names.length})` : folder + names.join('')
    room -= item.length + ', '.length
    if (room < 0) break
    items.push(item)
    left -= names.length
  }
  return [...items, ...(left > 0 ? [wording.more(left)] : [])].join(', ')
}

function byFolder(files: string[]): [folder: string, names: string[]][] {
  const folders = groupBy(files, file => file.slice(0, nameStart(file)))
  return [...folders].map(([folder, paths]) => [folder, paths.map(path => path.slice(folder.length))])
}

/** An inherited count, such as `src/ (12)`, stays whole. */
function nameStart(file: string): number {
  return file.includes('/ (') ? 0 : file.lastIndexOf('/') + 1
}
