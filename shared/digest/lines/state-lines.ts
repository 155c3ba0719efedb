// The State section: git, files, commands and names.
import { clip } from '../../base/text.ts'
import type { Action } from '../../transcript/turn.ts'
import { relativePath } from '../changed-files.ts'
import type { DigestOptions } from '../digest.ts'
import { type Line, piece, type Traits } from '../outline.ts'
import { workingChecks } from '../session/commands.ts'
import type { Exchange } from '../session/exchange.ts'
import type { InheritedLine } from '../session/inheritance.ts'
import { isSpecific } from '../text/terms.ts'
import type { Label, Wording } from '../wording.ts'
import { formatFiles, parseFiles } from './file-list.ts'

const RECENT_EXCHANGES = 200
const RECENT_MILESTONES = 30
const ITEM_CHARS = 100
/** Shorter names in mixed case are mostly brands. */
const NAME_CHARS = 9
/** Temporary folders, and those where hosts keep their plans and memory. */
const SCRATCH =
  /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))\/|^~\/(?:\.claude\/(?:plans|projects)|\.codex\/memories|AppData\/Local\/Temp)\//
const COMMIT = /\[([^\s\]]+)(?: \([^)]*\))? ([0-9a-f]{7,12})\] (.*)/
const LINK = /https?:\/\/[\w./-]{1,120}\/(?:pull|merge_requests)\/\d+/g
/** A name or a short command that the chat itself marks as code. */
const CODE_NAME = /`[\w./-][\w./: -]{4,38}\w`\B/g
const IDENTIFIER = / --[a-z][\w-]+| [A-Za-z][a-z\d]*(?:[A-Z][a-z\d]+|[A-Z]*_[A-Za-z\d]+)+\b(?![./-]\w)/g

/** How many items each list may offer, and what they are worth. A bonus falls off along the list. */
const LISTS = {
  git: { limit: 3, claim: 'state' },
  commits: { limit: 6, weight: 2, bonus: 8 },
  links: { limit: 3, weight: 1.5, bonus: 4 },
  symbols: { limit: 20, weight: 1, bonus: 12 },
  callers: { limit: 30, claim: 'state', bonus: 10 },
  read: { limit: 5, weight: 0.2, bonus: 3 },
  commands: { limit: 4, weight: 0.5, bonus: 20 },
  terms: { limit: 40, claim: 'term' },
} satisfies Partial<Record<Label, Traits & { limit: number }>>

export interface StateSources {
  exchanges: Exchange[]
  /** What the turns can say. Names are taken from it. */
  lines: Line[]
  inherited: InheritedLine[]
  changed: string[]
}

export function stateLines(
  sources: StateSources,
  options: DigestOptions & { maxChars: number },
  wording: Wording,
): Line[] {
  const { exchanges, lines, inherited, changed } = sources
  const { workspace, roots, maxChars, changedSymbols = {} } = options
  const list = (label: keyof typeof LISTS, own: string[]): Line =>
    listLine(label, [...own, ...inheritedItems(inherited, label)])
  const recent = exchanges.slice(-RECENT_EXCHANGES)
  const actions = recent.flatMap(exchange => exchange.actions).filter(({ outcome }) => outcome === 'ok')
  const milestones = actions.flatMap(({ excerpt }) => excerpt ?? []).reverse()
  const made = milestones
    .slice(0, RECENT_MILESTONES)
    .map(text => COMMIT.exec(text))
    .filter(match => match !== null)
  // An amended commit keeps its subject.
  const commits = made.filter((commit, at) => made.findIndex(other => other[3] === commit[3]) === at)
  const git = gitItems(options, commits[0]?.[1], wording)
  const said = lines
    .toReversed()
    .flatMap(({ pieces }) => pieces.map(({ text }) => text))
    .join(' ')
  return [
    git.length > 0 ? listLine('git', git) : list('git', []),
    list(
      'commits',
      commits
        .filter(([, , , subject]) => !subject?.startsWith('Merge '))
        .map(([, , hash, subject = '']) => `${hash} ${subject.replaceAll(', ', ' ')}`),
    ),
    list('links', [...milestones, said].join(' ').match(LINK) ?? []),
    ...changedLines(changed, maxChars, wording),
    fileLine('uncommitted', workspace?.uncommitted ?? [], maxChars / 2, wording),
    list('symbols', Object.values(changedSymbols).flat()),
    list(
      'read',
      filesRead(actions, roots).filter(file => !changed.includes(file)),
    ),
    list(
      'commands',
      workingChecks(recent).map(command => `\`${command}\``),
    ),
    list('terms', recurringNames(said)),
  ]
}

/** Scratch files come after the project's, and by name alone. */
export function changedLines(changed: string[], maxChars: number, wording: Wording): Line[] {
  const ofProject = changed.filter(file => !SCRATCH.test(file))
  const names = changed.filter(file => SCRATCH.test(file)).map(file => file.slice(file.lastIndexOf('/') + 1))
  return [
    fileLine('changed', ofProject, maxChars, wording),
    fileLine('scratch', [...new Set(names)], maxChars / 2, wording),
  ]
}

/** The changed files that a digest or summary brought along. Its scratch files are of no more use. */
export function inheritedFiles(inherited: InheritedLine[]): string[] {
  return inheritedItems(inherited, 'changed')
}

export function fileLine(label: Label, files: string[], maxChars: number, wording: Wording): Line {
  const pieces = files.length > 0 ? [piece(formatFiles(files, maxChars, wording), { claim: 'files' })] : []
  return { section: 'state', label, pieces }
}

export function listLine(label: keyof typeof LISTS, items: string[]): Line {
  const { limit, bonus = 0, ...traits }: Traits & { limit: number } = LISTS[label]
  const offered = [...new Set(items)].slice(0, limit)
  const pieces = offered.map((item, index) => piece(clip(item, ITEM_CHARS), { ...traits, bonus: bonus / (1 + index) }))
  return { section: 'state', label, pieces, isList: true }
}

/** The items of the inherited State lines with this label. */
function inheritedItems(inherited: InheritedLine[], label: Label): string[] {
  return inherited.filter(line => line.label === label).flatMap(({ text }) => parseFiles(text))
}

/** Some hosts record only the branch on which a session began, so the last commit's is named too. */
function gitItems(
  { workspace, gitBranch }: DigestOptions,
  committedTo: string | undefined,
  wording: Wording,
): string[] {
  const branch = workspace?.gitBranch ?? (gitBranch === 'HEAD' ? undefined : gitBranch) ?? committedTo
  const elsewhere = committedTo && committedTo !== branch ? wording.committedTo(committedTo) : undefined
  return [branch, workspace?.commit, elsewhere].filter(item => item !== undefined)
}

/** Those of the project, the most read first. */
function filesRead(actions: Action[], roots: string[]): string[] {
  const paths = actions.flatMap(({ verb, paths = [] }) => (verb === 'read' ? paths : []))
  const mostRead = byFrequency(paths, 1).slice(0, LISTS.read.limit * 2)
  return mostRead
    .map(path => relativePath(path, roots))
    .filter(path => !'/~'.includes(path.charAt(0)) && path[1] !== ':')
}

function recurringNames(text: string): string[] {
  const spans = (text.match(CODE_NAME) ?? []).map(span => (span.includes(' ') ? span : span.slice(1, -1)))
  // Out of its sentence, a plain word such as `search` names nothing.
  const marked = spans.filter(span => isSpecific(span) || span.includes('-'))
  const unmarked = text.replace(CODE_NAME, '').replaceAll('`', ' ').match(IDENTIFIER) ?? []
  return byFrequency([...marked, ...unmarked.map(name => name.trim()).filter(name => name.length >= NAME_CHARS)], 2)
}

function byFrequency(items: string[], atLeast: number): string[] {
  const counts = new Map<string, number>()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  const frequent = [...counts].filter(([, count]) => count >= atLeast)
  return frequent.sort(([, a], [, b]) => b - a).map(([item]) => item)
}
