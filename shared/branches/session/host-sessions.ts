import { type SessionInfo, sessionsByAge } from '../../transcript/sessions.ts'
import { getBranch } from '../branches.ts'
import type { Scope } from '../scope.ts'
import { noticeSentDrafts } from './catch-up.ts'
import { knownSession } from './sessions.ts'

export interface HostSession extends SessionInfo {
  branch: string
}

/** The project's sessions in all hosts, newest first, each with the branch that it is on. */
export async function hostSessions(scope: Scope, limit = Number.POSITIVE_INFINITY): Promise<HostSession[]> {
  await noticeSentDrafts(scope)
  const sessions: HostSession[] = []
  for (const info of sessionsByAge(scope.project)) {
    const branch = getBranch(scope, knownSession(scope, info.session)?.branchId ?? scope.mainId)
    if (sessions.push({ ...info, branch: branch.name }) >= limit) break
  }
  return sessions
}
