import { sep } from 'node:path'
import * as z from 'zod'
import { clip } from '../../base/text.ts'
import { findBranch } from '../../branches/branches.ts'
import { unmergedNoteCount } from '../../branches/delete.ts'
import { branchDetails } from '../../branches/details.ts'
import { documentOf } from '../../branches/export/export.ts'
import { findFork } from '../../branches/fork/forks.ts'
import { decisionLog } from '../../branches/merge/decision-log.ts'
import { slug } from '../../branches/names.ts'
import type { Passage } from '../../branches/recall/passages.ts'
import { searchProject } from '../../branches/recall/search.ts'
import type { Scope } from '../../branches/scope.ts'
import { callerSession } from '../../branches/session/session-log.ts'
import { revisionOf } from '../../branches/store/revision.ts'
import { talliedTree } from '../../branches/tree.ts'
import { resumeCommand } from '../../launch/resume-command.ts'
import { operationsOn } from './operation.ts'

const SHOWN_MESSAGES = 200
const SHOWN_MESSAGE_CHARS = 4000
const SHOWN_MERGES = 100
const SHOWN_HITS = 40
const MAX_QUERY_CHARS = 1000

const view = operationsOn<Scope>()

export const READS = {
  revision: view({}, revisionOf),

  tree: view({}, async scope => {
    const branches = await talliedTree(scope)
    return { branches, currentId: (await callerSession(scope))?.branchId }
  }),

  branch: view({ branch: z.string() }, async (scope, { branch }) => {
    const { messages, unsentForks, merges, ...details } = await branchDetails(scope, findBranch(scope, branch).id)
    return {
      ...details,
      sessions: details.sessions.map(session => ({ ...session, resume: resumeCommand(session) })),
      drafts: unsentForks
        .map(id => findFork(scope, id))
        .map(({ id, draft, continues }) => ({ forkId: id, text: draft, continues: !!continues })),
      unmergedNotes: unmergedNoteCount(scope, details.branch),
      merges: merges.slice(0, SHOWN_MERGES),
      mergeCount: merges.length,
      messages: messages.slice(-SHOWN_MESSAGES).map(said => shortened(said, scope.project.worktree)),
      messageCount: messages.length,
    }
  }),

  decisions: view({ limit: z.int().min(1) }, (scope, { limit }) => {
    const decisions = decisionLog(scope, limit + 1)
    return { decisions: decisions.slice(0, limit), hasMore: decisions.length > limit }
  }),

  search: view({ query: z.string().trim().min(1).max(MAX_QUERY_CHARS) }, (scope, { query }) =>
    searchProject(scope, query, SHOWN_HITS),
  ),

  document: view({ branch: z.string() }, async (scope, request) => {
    const branch = findBranch(scope, request.branch)
    return { fileName: `${slug(`${scope.project.name} ${branch.name}`)}.md`, text: await documentOf(scope, branch) }
  }),
}

function shortened(said: Passage, root: string): Passage {
  const text = said.kind === 'action' ? said.text.replaceAll(` ${root}${sep}`, ' ') : said.text
  return { ...said, text: clip(text, SHOWN_MESSAGE_CHARS) }
}
