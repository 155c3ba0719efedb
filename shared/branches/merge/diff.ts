// What a merge would carry: the work since the fork point that the target has not had yet.
import { OffshootError } from '../../base/error.ts'
import { changedFiles } from '../../digest/changed-files.ts'
import { findBranch, getBranch, newestNames, parentOf } from '../branches.ts'
import type { Scope } from '../scope.ts'
import { locate } from '../session/active-branch.ts'
import { noticeSentDrafts } from '../session/catch-up.ts'
import { toTurns } from '../session/chain.ts'
import type { Branch, Node } from '../store/rows.ts'
import { isRealWork, unmerged, type Work, workOn } from './work.ts'

export interface DiffRequest {
  /** Left out, the active branch. */
  branch?: string
  /** Left out, the branch's parent. */
  target?: string
}

export interface Diff {
  branch: Branch
  target: Branch
  work: Work
  /** The part of the work that no merge into the target has covered. */
  fresh: Node[]
  hasNewWork: boolean
  changedFiles: string[]
}

export async function diffBranch(scope: Scope, request: DiffRequest): Promise<Diff> {
  await noticeSentDrafts(scope)
  const { branch: chosen, session } = await locate(scope, request.branch)
  // After a merge into main that is the active branch, but the session's later work is still on its own.
  const meansOwn = request.branch === undefined && chosen.id === scope.mainId && session
  const branch = meansOwn ? getBranch(scope, session.branchId) : chosen
  const parent = parentOf(scope, branch)
  if (!parent) {
    const names = newestNames(scope)
    const { name } = scope.project
    const advice =
      names === branch.name
        ? `${name} has no other branch yet: fork first.`
        : `Name another branch. ${name} has: ${names}.`
    throw new OffshootError('conflict', `main has no parent to compare with or merge into. ${advice}`)
  }
  const target = request.target === undefined ? parent : findBranch(scope, request.target)
  if (target.id === branch.id) throw new OffshootError('bad-input', `"${branch.name}" cannot be merged into itself.`)

  const work = await workOn(scope, branch)
  const fresh = unmerged(scope, work.nodes, branch.id, target.id)
  const hasNewWork = isRealWork(fresh, work.nodes)
  return { branch, target, work, fresh, hasNewWork, changedFiles: changedFiles(toTurns(fresh), work.roots) }
}
