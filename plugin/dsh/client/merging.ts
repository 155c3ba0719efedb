// From a branch's summary to a draft in its parent.
import type { MergeView } from '../../../shared/branches/merge/merges.ts'
import { closingMarker } from '../../../shared/transcript/marker.ts'
import type { ValueOf } from '../protocol.ts'
import type { Page } from './page.ts'

export async function mergeBack(page: Page, sessionId: string): Promise<void> {
  await offerMerge(page, sessionId, await page.call(sessionId, 'proposeMerge', {}))
}

/** Opens the parent with the summary in its composer. Where the parent is elsewhere or gone, a dialog takes it. */
export async function offerMerge(page: Page, sessionId: string, proposal: ValueOf<'proposeMerge'>): Promise<void> {
  const { merge, replaces } = proposal
  const parent = merge.targetSession
  if (merge.state === 'delivered') return page.composers.notify(sessionId, page.wording.nothingNew)
  if (!page.canOpen(parent)) return page.handover.set({ kind: 'merge', sessionId, merge })
  try {
    await page.composers.open(parent.id)
    if (replaces && replaces !== merge.message) page.composers.remove(parent.id, replaces)
    addToDraft(page, parent.id, merge)
  } catch (error) {
    page.handover.set({ kind: 'merge', sessionId, merge, reason: page.explain(error) })
  }
}

export function addToDraft({ composers }: Page, sessionId: string, merge: MergeView): void {
  if (!holdsMerge(composers.draftOf(sessionId), merge)) composers.append(sessionId, merge.message)
}

export async function withdraw(page: Page, sessionId: string, merge: MergeView): Promise<void> {
  await page.views(sessionId)('withdrawMerge', { merge: merge.id })
  page.composers.remove(sessionId, merge.message)
}

export function holdsMerge(draft: string, merge: MergeView): boolean {
  return draft.includes(closingMarker('summary', merge.id))
}
