import type { NodeId } from './ids.ts'
import type { Node } from './rows.ts'
import type { Store } from './store.ts'

export const NODE_COLUMNS = 'id, parentId, branchId, sessionId, turn, kind, time, detail, text'
const INSERT_NODE = `INSERT INTO nodes (${NODE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`

export function getNode(store: Store, id: NodeId | null): Node | undefined {
  return store.get(`SELECT ${NODE_COLUMNS} FROM nodes WHERE id = ?`, id)
}

export function insertNode(store: Store, node: Node): void {
  // A fork inserts thousands, and binding by position is faster than by name.
  const { id, parentId, branchId, sessionId, turn, kind, time, detail, text } = node
  store.run(INSERT_NODE, id, parentId, branchId, sessionId, turn, kind, time, detail, text)
}

/** Stores the end of a chain that is not stored yet, and returns how many nodes that was. */
export function storeChain(store: Store, chain: Node[]): number {
  const isStored = (node: Node): boolean => store.count('nodes WHERE id = ?', node.id) > 0
  // A stored node's ancestors are all stored, so what is new is one run at the end.
  const fresh = chain.slice(0, 1).some(isStored) ? chain.slice(chain.findLastIndex(isStored) + 1) : chain
  for (const node of fresh) insertNode(store, node)
  return fresh.length
}

/** The nodes from the root down to each of `heads`, oldest first. */
export function pathsTo(store: Store, heads: (NodeId | null)[]): Node[] {
  return store.all(
    `WITH RECURSIVE path (seq, up) AS (
       SELECT seq, nodes.parentId FROM json_each(?) AS head CROSS JOIN nodes ON nodes.id = head.value
       UNION SELECT nodes.seq, parentId FROM path CROSS JOIN nodes ON nodes.id = path.up
     )
     SELECT ${NODE_COLUMNS} FROM nodes WHERE seq IN (SELECT seq FROM path) ORDER BY seq`,
    JSON.stringify(heads),
  )
}

export function isMark(node: Node): boolean {
  return node.kind === 'note' || node.kind === 'merge'
}
