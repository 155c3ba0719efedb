/** @jsxImportSource react */
import type { ReactElement } from 'react'
import type { Place } from '../../../../shared/branches/session/standing.ts'
import { showSession } from '../../versions.ts'
import { useSummary, useWording } from '../hooks.ts'
import type { Page } from '../page.ts'

interface Props {
  page: Page
  sessionId: string
  parent: Place
}

/** Names a parent by its session's title, and opens it. One that is elsewhere or gone is named by its branch. */
export function ParentLink({ page, sessionId, parent }: Props): ReactElement {
  const wording = useWording(page)
  const { session } = parent
  const host = session?.host
  const name = useSummary(page, session?.id, summary => summary.displayTitle) ?? parent.branch
  if (!page.canOpen(session)) {
    return (
      <span className="offshoot-parent" title={wording.parentElsewhere(host)}>
        {name}
      </span>
    )
  }
  return (
    <button
      type="button"
      className="offshoot-parent"
      aria-label={wording.openParent(name)}
      title={wording.openParent(name)}
      onClick={() => page.act(sessionId, 'parent', () => showSession(page.ctx, session.id))}
    >
      {name}
    </button>
  )
}
