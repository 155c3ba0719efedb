// From a fork's draft to a session that holds it.
import type { UnsentDraft } from '../../../shared/branches/session/standing.ts'
import type { PayloadOf } from '../protocol.ts'
import { selectPreset, showSession } from '../versions.ts'
import type { Observable } from './dsh.ts'
import type { Page } from './page.ts'

/** The session is shown only with its draft, since DSH's empty page is costly to draw a second time. */
export async function forkAndOpen(page: Page, sessionId: string, request: PayloadOf<'fork'>): Promise<void> {
  const child = createChild(page, sessionId)
  // DSH has one thread. Asked any sooner, the fork would hold up the new session; now it runs while the page lists it.
  await nextChange(page.ctx.sessions.list, child)
  const draft = await page.call(sessionId, 'fork', request).catch(async error => {
    await Promise.allSettled([child.then(childId => retire(page, childId))])
    throw error
  })
  await handOver(page, sessionId, child, draft)
}

/** Goes back to the session that was given the draft, with the user's edits, or else makes one beside `sessionId`. */
export function openDraft(page: Page, sessionId: string, draft: UnsentDraft): Promise<void> {
  const holder = draft.holders.find(session => page.canOpen(session))
  return handOver(page, sessionId, holder?.id ?? createChild(page, sessionId, draft.forkId), draft)
}

export async function discardDraft(page: Page, sessionId: string, draft: UnsentDraft): Promise<void> {
  const { forkId, holders, origin } = draft
  await page.call(sessionId, 'discard', { forkId })
  if (holders.some(({ id }) => id === sessionId)) {
    page.composers.remove(sessionId, draft.text)
    if (page.canOpen(origin.session)) await showSession(page.ctx, origin.session.id)
  }
  await retireHolders(page, draft)
}

export async function retireHolders(page: Page, { holders }: UnsentDraft): Promise<void> {
  for (const { id } of holders.filter(holder => page.canOpen(holder))) await retire(page, id)
}

/** A blank session with the settings of the fork's parent, or else of `sessionId`. */
async function createChild(page: Page, sessionId: string, forkId?: string): Promise<string> {
  const { workspaces, sessions } = page.ctx
  const workspaceId = workspaces.list.getSnapshot().items.find(item => item.sessionIds.includes(sessionId))?.workspaceId
  const cwd = sessions.list.getSnapshot().byId[sessionId]?.cwd
  const childId = await sessions.create(workspaceId ? { workspaceId } : { cwd })
  try {
    const { missingPreset } = await page.call(sessionId, 'inheritSettings', { childId, forkId })
    if (missingPreset) await selectPreset(page.ctx, childId, missingPreset)
    return childId
  } catch (error) {
    await retire(page, childId)
    throw error
  }
}

/** Archives a child that stayed blank. DSH would reuse it for New Session, with the parent's permissions. */
async function retire({ ctx }: Page, childId: string): Promise<void> {
  if (ctx.sessions.list.getSnapshot().byId[childId]?.blank) await ctx.workspaces.archiveSession?.(childId)
}

/** Where there is no child, or it does not open, a dialog shows the digest. */
async function handOver(
  page: Page,
  sessionId: string,
  child: string | Promise<string>,
  draft: UnsentDraft,
): Promise<void> {
  try {
    const childId = await child
    // The fork is stored already, and the draft's marker alone would bind the child, so the page need not wait for this.
    const standing = page.call(sessionId, 'expectSession', { forkId: draft.forkId, childId })
    await Promise.all([
      page.standings.assume(childId, { ownDraft: draft, waitingMerges: [] }, standing),
      showWithDraft(page, childId, draft),
    ])
  } catch (error) {
    page.handover.set({ kind: 'digest', text: draft.text, reason: page.explain(error) })
  }
}

async function showWithDraft({ composers }: Page, childId: string, { text }: UnsentDraft): Promise<void> {
  await composers.open(childId)
  if (!composers.draftOf(childId).trim()) composers.append(childId, text)
}

/** Waits no longer than `limit` takes to settle. */
function nextChange(source: Observable<unknown>, limit: Promise<unknown>): Promise<void> {
  return new Promise(resolve => {
    const stop = source.subscribe(done)
    limit.then(done, done)
    function done(): void {
      stop()
      resolve()
    }
  })
}
