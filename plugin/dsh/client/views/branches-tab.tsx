/** @jsxImportSource react */
import { h } from 'preact'
import { type ReactElement, useMemo } from 'react'
import { BranchesView, type BranchesViewProps } from '../../../../shared/ui/branches/branches-view.tsx'
import { showSession } from '../../versions.ts'
import type { SessionProps } from '../dsh.ts'
import { openDraft, retireHolders } from '../forking.ts'
import type { Page } from '../page.ts'
import { Island } from './island.tsx'

export function BranchesTab({ page, sessionId }: SessionProps & { page: Page }): ReactElement {
  const view = useMemo(() => h(BranchesView, { key: sessionId, ...wiringFor(page, sessionId) }), [page, sessionId])
  // The attribute asks DSH for a view of fixed height, as its own Trajectory tab does.
  return (
    <div className="offshoot-tab" data-conversation-composer-overlay="">
      <Island page={page} view={view} />
    </div>
  )
}

function wiringFor(page: Page, sessionId: string): BranchesViewProps {
  return {
    ask: page.views(sessionId),
    host: {
      openerOf: session =>
        session.id !== sessionId && page.canOpen(session) ? () => showSession(page.ctx, session.id) : undefined,
      openDraft: async ({ forkId }) => openDraft(page, sessionId, await page.call(sessionId, 'draft', { forkId })),
      releaseDraft: async ({ forkId }) => retireHolders(page, await page.call(sessionId, 'draft', { forkId })),
    },
  }
}
