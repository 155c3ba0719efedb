// The person's own search. Isolation keeps sessions apart, not a project from its owner, so this sees every branch.
import { getBranch } from '../branches.ts'
import type { Scope } from '../scope.ts'
import type { BranchId, NodeId } from '../store/ids.ts'
import { NODE_COLUMNS } from '../store/nodes.ts'
import type { Node } from '../store/rows.ts'
import type { Passage } from './passages.ts'
import { rank } from './ranking.ts'
import { spellingsOf, termsOf } from './terms.ts'

export interface SearchHit extends Passage {
  id: NodeId
  branchId: BranchId
}

export interface SearchResult {
  hits: SearchHit[]
  /** How many texts matched, shown or not. */
  matches: number
  /** What was looked for, in lower case. */
  terms: string[]
}

/** Searches all that is stored on the project's branches, best first. Digests only repeat it, and are left out. */
export function searchProject(scope: Scope, query: string, limit: number): SearchResult {
  const terms = termsOf(query).flatMap(spellingsOf)
  const nodes = scope.store.all<Node>(
    `SELECT ${NODE_COLUMNS} FROM nodes WHERE kind NOT IN ('digest', 'summary')
     AND branchId IN (SELECT id FROM branches WHERE projectId = ? AND state != 'deleted')
     AND (${terms.map(() => 'text LIKE ?').join(' OR ')}) ORDER BY seq`,
    scope.projectId,
    ...terms.map(loosePattern),
  )
  const matches = rank(nodes, query)
  const hits = matches.slice(0, limit).map(({ node: { id, branchId, turn, kind }, excerpt }) => {
    return { id, branchId, branch: getBranch(scope, branchId).name, turn, kind, text: excerpt() }
  })
  return { hits, matches: matches.length, terms }
}

/** Spares the ranking most texts, and misses none: SQLite knows only ASCII's cases, so other cased letters match anything. */
function loosePattern(term: string): string {
  return `%${term.replace(/\p{Cased}\p{M}+|(?![a-z])\p{Cased}/gu, '%')}%`
}
