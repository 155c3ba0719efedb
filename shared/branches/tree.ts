import { groupBy } from '../base/maps.ts'
import type { Host } from '../transcript/turn.ts'
import type { Scope } from './scope.ts'
import { noticeSentDrafts, reopenContinuedBranches } from './session/catch-up.ts'
import type { BranchId } from './store/ids.ts'
import type { Branch } from './store/rows.ts'

export interface TreeBranch extends Pick<Branch, 'id' | 'name' | 'title' | 'createdAt'> {
  state: Exclude<Branch['state'], 'deleted'>
  /** The nearest ancestor that still exists. */
  parentId: BranchId | null
  depth: number
}

export interface TalliedBranch extends TreeBranch {
  /** The hosts of its sessions. */
  hosts: Host[]
  notes: number
  /** The targets of its recorded merges. */
  mergedInto: BranchId[]
  /** Merges from it that have not reached their session. */
  waitingMerges: number
  /** Forks onto it whose draft has not been sent. */
  unsentDrafts: number
}

/** Narrows a tree to its newest branches and one more, with their ancestors. */
export interface TreeWindow {
  newest: number
  including: BranchId
}

type Row = Pick<Branch, 'id' | 'name' | 'title' | 'createdAt' | 'state' | 'parentId'>

const ROW_COLUMNS = 'id, name, title, createdAt, state, parentId'

/** The project's branches, each followed by its descendants, after catching up with the hosts' logs. */
export async function branchTree(scope: Scope, window?: TreeWindow): Promise<TreeBranch[]> {
  await noticeSentDrafts(scope)
  const rows = window ? rowsIn(scope, window) : allRows(scope)
  const merged = rows.flatMap(row => (row.state === 'merged' ? row.id : []))
  const reopened = await reopenContinuedBranches(scope, merged)
  for (const row of rows) if (reopened.has(row.id)) row.state = 'open'
  const children = groupBy(rows, row => row.parentId)

  const tree: TreeBranch[] = []
  const pending = (children.get(null) ?? []).map(row => ({ row, parentId: null as BranchId | null, depth: 0 }))
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { row, parentId, depth } = next
    if (row.state !== 'deleted') tree.push({ ...row, state: row.state, parentId, depth })
    const below = row.state === 'deleted' ? { parentId, depth } : { parentId: row.id, depth: depth + 1 }
    for (const child of children.get(row.id) ?? []) pending.push({ row: child, ...below })
  }
  return tree
}

export function branchCount({ store, projectId }: Scope): number {
  return store.count(`branches WHERE projectId = ? AND state != 'deleted'`, projectId)
}

/** Newest first. */
function allRows({ store, projectId }: Scope): Row[] {
  return store.all(`SELECT ${ROW_COLUMNS} FROM branches WHERE projectId = ? ORDER BY rowid DESC`, projectId)
}

/** Newest first. */
function rowsIn({ store, projectId }: Scope, window: TreeWindow): Row[] {
  return store.all(
    `WITH RECURSIVE shown (id) AS (
       SELECT id FROM (
         SELECT id FROM branches WHERE projectId = @projectId AND state != 'deleted' ORDER BY rowid DESC LIMIT @newest
       )
       UNION SELECT @including
       UNION SELECT parentId FROM shown JOIN branches USING (id)
     )
     SELECT ${ROW_COLUMNS} FROM shown CROSS JOIN branches USING (id)
     ORDER BY branches.rowid DESC`,
    { projectId, ...window },
  )
}

export function mergeTargets({ store }: Scope, id: BranchId): BranchId[] {
  return store.column(`SELECT DISTINCT targetId FROM merges WHERE sourceId = ? AND state != 'drafted'`, id)
}

export async function talliedTree(scope: Scope, window?: TreeWindow): Promise<TalliedBranch[]> {
  const tree = await branchTree(scope, window)
  const tallies = scope.store.column<string>(
    `SELECT json_object(
       'hosts', json((SELECT json_group_array(DISTINCT host) FROM sessions WHERE branchId = value AND NOT provisional)),
       'notes', (SELECT count(*) FROM nodes WHERE branchId = value AND kind = 'note'),
       'mergedInto', json((SELECT json_group_array(DISTINCT targetId) FROM merges WHERE sourceId = value AND state != 'drafted')),
       'waitingMerges', (SELECT count(*) FROM merges WHERE sourceId = value AND state != 'delivered' AND targetSessionId),
       'unsentDrafts', (SELECT count(*) FROM forks WHERE branchId = value AND sentAt IS NULL))
     FROM json_each(?) ORDER BY key`,
    JSON.stringify(tree.map(branch => branch.id)),
  )
  return tallies.map((tally, index) => ({ ...tree[index], ...JSON.parse(tally) }))
}
