// The one place that decides what may be seen. Recall, the log, digests and branch chat all ask here.
import { forksOf, getFork } from './fork/forks.ts'
import type { Scope } from './scope.ts'
import { sessionsOn } from './session/sessions.ts'
import type { BranchId, NodeId } from './store/ids.ts'
import { NODE_COLUMNS, pathsTo } from './store/nodes.ts'
import type { Branch, Node, Session } from './store/rows.ts'

/** A place in the tree to look from. */
export interface Viewpoint {
  branchId: BranchId
  heads: (NodeId | null)[]
}

export interface View {
  /** The nodes from the root down to the heads, oldest first. */
  messages: Node[]
  /** The branch's notes and merges, its ancestors' from before the fork point, and the decision log; oldest first. */
  marks: Node[]
}

export function viewFrom(scope: Scope, viewpoint: Viewpoint): View {
  return { messages: messagesFrom(scope, viewpoint), marks: marksInView(scope, viewpoint.branchId) }
}

export function marksInView(scope: Scope, branchId: BranchId): Node[] {
  return marksIn(scope, VISIBLE_MARKS, branchId)
}

export function messagesFrom(scope: Scope, viewpoint: Viewpoint): Node[] {
  return pathsTo(scope.store, viewpoint.heads)
}

export function sessionViewpoint(session: Session): Viewpoint {
  return { branchId: session.branchId, heads: [session.headId] }
}

export function chatViewpoint(branch: Branch): Viewpoint {
  return { branchId: branch.id, heads: [branch.chatHeadId] }
}

/** All the lines of a branch, as seen from outside its sessions. A fork's id narrows it to that fork point. */
export function branchViewpoint(scope: Scope, branch: Branch, forkId?: string): Viewpoint {
  const fork = getFork(scope, forkId ?? null)
  if (fork) return { branchId: branch.id, heads: [fork.digestNodeId] }
  // The sessions on main have nothing in common, so none of their turns are main's own.
  if (branch.id === scope.mainId) return chatViewpoint(branch)
  const heads = [
    branch.forkNodeId,
    branch.chatHeadId,
    ...forksOf(scope, branch.id).map(({ digestNodeId }) => digestNodeId),
    ...sessionsOn(scope, branch.id).map(({ headId }) => headId),
  ]
  return { branchId: branch.id, heads }
}

/** Whose turns a caller sees on a branch: only its own if it is on that branch, and from outside nobody's on `main`. */
export function sessionsInView(scope: Scope, branch: Branch, caller: Session | undefined): Session[] {
  if (caller?.branchId === branch.id) return [caller]
  return branch.id === scope.mainId ? [] : sessionsOn(scope, branch.id)
}

const OWN_MARKS = `SELECT seq FROM nodes INDEXED BY marksByBranch WHERE branchId = @branchId AND kind IN ('note', 'merge')`
const INHERITED_MARKS =
  'SELECT seq FROM inheritedMarks JOIN nodes ON id = nodeId WHERE inheritedMarks.branchId = @branchId'
const DECISION_LOG = `SELECT seq FROM nodes INDEXED BY marksByBranch WHERE branchId = @mainId AND kind IN ('note', 'merge')`
const VISIBLE_MARKS = `${OWN_MARKS} UNION ${INHERITED_MARKS} UNION ${DECISION_LOG}`

/** The newest `limit` marks in view, oldest first. With `after`, only those written after that node. */
export function latestMarks(scope: Scope, branchId: BranchId, limit: number, after: NodeId | null = null): Node[] {
  return marksIn(scope, `${VISIBLE_MARKS} ORDER BY seq DESC LIMIT @limit`, branchId, { limit, after })
}

export function markCount({ store, mainId }: Scope, branchId: BranchId): number {
  return store.count(`(${VISIBLE_MARKS})`, { branchId, mainId })
}

export function ownMarks(scope: Scope, branchId: BranchId): Node[] {
  return marksIn(scope, OWN_MARKS, branchId)
}

export function inheritedMarks(scope: Scope, branchId: BranchId): Node[] {
  return marksIn(scope, INHERITED_MARKS, branchId)
}

/** What a new child of this branch takes along. The decision log needs no taking: all may read it. */
export function marksToInherit(scope: Scope, branchId: BranchId): Node[] {
  return branchId === scope.mainId ? [] : marksIn(scope, `${OWN_MARKS} UNION ALL ${INHERITED_MARKS}`, branchId)
}

function marksIn({ store, mainId }: Scope, selection: string, branchId: BranchId, bounds = {}): Node[] {
  return store.all(
    `SELECT ${NODE_COLUMNS} FROM nodes
     WHERE seq IN (${selection}) AND seq > coalesce((SELECT seq FROM nodes WHERE id = @after), 0) ORDER BY seq`,
    { branchId, mainId, after: null, ...bounds },
  )
}
