import { removeDraftFile } from '../base/draft-files.ts'
import { OffshootError } from '../base/error.ts'
import { count } from '../base/text.ts'
import { getBranch, refuseMain } from './branches.ts'
import { findFork } from './fork/forks.ts'
import { inheritedMarks, ownMarks } from './isolation.ts'
import { unmerged } from './merge/work.ts'
import type { Scope } from './scope.ts'
import type { NodeId } from './store/ids.ts'
import { prune } from './store/prune.ts'
import type { Branch } from './store/rows.ts'

export interface Deletion {
  project: string
  branch: string
  /** Its own nodes, and the ancestors' that were stored only for it. */
  removedNodes: number
  /** Its nodes that a descendant still sees. */
  keptForDescendants: number
  /** Recorded merges from or into it, which stay in the history. */
  keptSummaries: number
}

export function unmergedNoteCount(scope: Scope, branch: Branch): number {
  return unmerged(scope, ownMarks(scope, branch.id), branch.id).filter(mark => mark.kind === 'note').length
}

/** The hosts' own sessions and the project's files are not touched. */
export function deleteBranch(scope: Scope, branch: Branch, { confirmed = false } = {}): Deletion {
  refuseMain(branch, 'deleted')
  const { store, mainId } = scope
  const { id } = branch
  return store.erase(() => {
    const notes = unmergedNoteCount(scope, branch)
    if (notes > 0 && !confirmed) {
      const loss = `Deleting "${branch.name}" would lose ${count(notes, 'unmerged note')}.`
      throw new OffshootError('conflict', `${loss} Merge it first, or have the user confirm the deletion.`)
    }
    const candidates = [
      ...store.column<NodeId>('SELECT id FROM nodes WHERE branchId = ? ORDER BY seq DESC', id),
      ...inheritedMarks(scope, id).map(mark => mark.id),
      branch.forkNodeId,
      branch.chatHeadId,
    ]
    const drafts = 'SELECT id FROM forks WHERE branchId = @id UNION SELECT id FROM merges WHERE sourceId = @id'
    for (const draftId of store.column<string>(drafts, { id })) removeDraftFile(draftId)
    store.run(
      `UPDATE branches SET state = 'deleted', title = '', abandonReason = NULL, forkNodeId = NULL, chatHeadId = NULL
       WHERE id = ?`,
      id,
    )
    store.run('UPDATE sessions SET branchId = ?, forkId = NULL, headId = NULL WHERE branchId = ?', mainId, id)
    store.run(`DELETE FROM merges WHERE state = 'drafted' AND (sourceId = @id OR targetId = @id)`, { id })
    store.run('DELETE FROM mergedNodes WHERE mergeId IN (SELECT id FROM merges WHERE sourceId = ?)', id)
    store.run('UPDATE merges SET draft = (SELECT text FROM nodes WHERE nodes.id = merges.id) WHERE sourceId = ?', id)
    store.run('DELETE FROM forks WHERE branchId = ?', id)
    store.run('DELETE FROM inheritedMarks WHERE branchId = ?', id)

    const removedNodes = prune(store, candidates)
    const keptForDescendants = store.count(`nodes WHERE branchId = ? AND kind != 'merge'`, id)
    const keptSummaries = store.count('merges WHERE sourceId = @id OR targetId = @id', { id })
    // The name stays only to label what was kept, because it is often made from the chat's words.
    if (keptForDescendants + keptSummaries === 0) store.run(`UPDATE branches SET name = '' WHERE id = ?`, id)
    return { project: scope.project.name, branch: branch.name, removedNodes, keptForDescendants, keptSummaries }
  })
}

/** Drops a fork whose draft was never sent, and with it a branch that it started. */
export function discardFork(scope: Scope, forkOrBranch: string, options: { confirmed?: boolean } = {}): void {
  const { store } = scope
  store.erase(() => {
    const fork = findFork(scope, forkOrBranch)
    if (fork.sentAt !== null)
      throw new OffshootError('conflict', 'This draft was sent already. Delete the branch instead.')
    if (!fork.continues) {
      deleteBranch(scope, getBranch(scope, fork.branchId), options)
      return
    }
    removeDraftFile(fork.id)
    store.run('DELETE FROM sessions WHERE forkId = ?', fork.id)
    store.run('DELETE FROM forks WHERE id = ?', fork.id)
    prune(store, [fork.digestNodeId])
  })
}
