// What digests, summaries and labels took from one session, however many forks and merges it has passed through.
import { WORDING } from '../../digest/wording.ts'
import { linesOf } from '../fork/returned-draft.ts'
import type { Scope } from '../scope.ts'
import type { Branch, Session } from '../store/rows.ts'
import { forgetName, forgetTitle, isNamedAfterTitle } from './labels.ts'
import { copyDetector, lettersOf } from './passage.ts'
import { dropLines, isFrame, rewrite, type TextColumn } from './stored-texts.ts'

/** Offshoot's own words in a line, such as `Merged: `, which change as the line is carried on. */
const OWN_WORDS = Object.values(WORDING).flatMap(({ labels, seeConclusion }) => [
  ...Object.values(labels),
  seeConclusion,
])

// In these, @id is the session's.
const OWN_NODES = 'SELECT id FROM nodes WHERE sessionId = @id'
const LATER_NODES = `WITH RECURSIVE later (id) AS (
    SELECT digestNodeId FROM forks WHERE parentSessionId = @id
    UNION SELECT nodes.id FROM later JOIN nodes ON parentId = later.id
  ) SELECT id FROM later`
const OWN_MERGES = `SELECT mergeId FROM mergedNodes WHERE nodeId IN (${OWN_NODES})`
const ONWARD_MERGES = `WITH RECURSIVE onward (id) AS (
    ${OWN_MERGES} UNION SELECT mergeId FROM onward JOIN mergedNodes ON nodeId = onward.id
  ) SELECT id FROM onward`
const IN_PROJECT = 'branchId IN (SELECT id FROM branches WHERE projectId = @projectId)'

const DESCENDANTS_DIGESTS: TextColumn[] = [
  { table: 'nodes', column: 'text', where: `kind = 'digest' AND id IN (${LATER_NODES})` },
  { table: 'forks', column: 'draft', where: `digestNodeId IN (${LATER_NODES})` },
]
/** A note or a merge on `main` can be quoted by any digest of the project. */
const CARRIERS_OF_MARKS: TextColumn[] = [
  {
    table: 'nodes',
    column: 'text',
    where: `kind IN ('digest', 'summary') AND ${IN_PROJECT} OR id IN (${ONWARD_MERGES})`,
  },
  { table: 'forks', column: 'draft', where: IN_PROJECT },
  { table: 'merges', column: 'draft', where: `id IN (${ONWARD_MERGES})` },
]

/** Runs while the session's own nodes still have their words. Returns how many texts changed. */
export function eraseTraces(scope: Scope, session: Session): number {
  const lines = (sql: string): string[] => scope.store.column<string>(sql, session).flatMap(contentOf)
  const digested = lines('SELECT draft FROM forks WHERE parentSessionId = @id')
  const marked = lines(
    `SELECT draft FROM merges WHERE id IN (${OWN_MERGES})
     UNION SELECT text FROM nodes WHERE id IN (${OWN_MERGES}) OR sessionId = @id AND kind = 'note'`,
  )
  // What the session only passed on, such as its parent's rules, is not its own to take along.
  const isInherited = lineDetector(lines('SELECT draft FROM forks WHERE id = @forkId'))

  const drop = (columns: TextColumn[], isDoomed: (line: string) => boolean): number =>
    rewrite(scope, columns, text => dropLines(scope, text, isDoomed), { parameters: session })
  const own = digested.filter(line => !isInherited(line))
  const [isCopy, ownLetters] = [lineDetector(own), own.map(bare)]
  // On its way down a line can be cut short and joined to another. Outside the descendants, a part proves nothing.
  const isOwnPart = (part: string): boolean => !!part && ownLetters.some(letters => letters.includes(part))
  const isDigested = (line: string): boolean => isCopy(line) || line.split('→').map(bare).some(isOwnPart)
  return (
    drop(DESCENDANTS_DIGESTS, line => isDigested(line) && !isInherited(line)) +
    drop(CARRIERS_OF_MARKS, lineDetector(marked)) +
    eraseLabels(scope, session)
  )
}

function contentOf(text: string): string[] {
  return linesOf(text).filter(line => !isFrame(line))
}

/** The letters that a line has from the chat. */
function bare(line: string): string {
  return lettersOf(OWN_WORDS.reduce((rest, words) => rest.replaceAll(words, ''), line))
}

/** Knows these lines again when they were relabelled, shortened or joined to another. */
function lineDetector(lines: string[]): (line: string) => boolean {
  const known = lines.map(bare)
  const whole = new Set(known)
  const isCopy = copyDetector(known)
  return line => whole.has(bare(line)) || isCopy(bare(line))
}

/** A title that the person typed as a fork's goal is not the session's, and stays. */
function eraseLabels(scope: Scope, session: Session): number {
  const { store } = scope
  const said = store
    .column<string>(`SELECT text FROM nodes WHERE sessionId = ? AND kind IN ('prompt', 'reply')`, session.id)
    .map(text => lettersOf(text))
  const branches = store.all<Branch>(
    `SELECT * FROM branches WHERE title != '' AND id IN (SELECT branchId FROM nodes WHERE id IN (${LATER_NODES}))`,
    session,
  )
  let changed = 0
  for (const branch of branches) {
    const letters = lettersOf(branch.title)
    const isCopy = copyDetector([letters])
    if (!said.some(text => text.includes(letters) || isCopy(text))) continue
    changed += forgetTitle(scope, branch) + (isNamedAfterTitle(branch) ? forgetName(scope, branch) : 0)
  }
  return changed
}
