/** @jsxImportSource react */
import { type ReactElement, useState } from 'react'
import { contextTokens } from '../context-size.ts'
import type { SessionProps } from '../dsh.ts'
import { forkAndOpen } from '../forking.ts'
import { useStanding, useSummary, useWording } from '../hooks.ts'
import { mergeBack } from '../merging.ts'
import type { Page } from '../page.ts'
import { ActionButton } from './action-button.tsx'
import { ForkMenu } from './fork-menu.tsx'
import { Icon } from './icon.tsx'
import { ParentLink } from './parent-link.tsx'

const NEARLY_FULL_PERCENT = 70

type Props = SessionProps & { page: Page }

export function Header({ page, sessionId, useProjection }: Props): ReactElement | null {
  const wording = useWording(page)
  const parent = useStanding(page, sessionId)?.parent
  const origin = useSummary(page, sessionId, summary => summary.origin)
  const pressure = useProjection('contextPressure')
  const [menuAnchor, setMenuAnchor] = useState<DOMRect>()
  if (origin === 'subagent') return null

  const percent = (100 * (contextTokens(pressure) ?? 0)) / (pressure?.contextWindow ?? Number.POSITIVE_INFINITY)
  const isNearlyFull = percent > NEARLY_FULL_PERCENT
  return (
    <div className="offshoot-header">
      <ActionButton
        page={page}
        sessionId={sessionId}
        control="fork"
        className={isNearlyFull ? 'offshoot-round offshoot-hinting' : 'offshoot-round'}
        icon="shoot"
        label={isNearlyFull ? wording.forkWhenFull(Math.min(100, Math.round(percent))) : wording.fork}
        action={() => forkAndOpen(page, sessionId, {})}
      />
      <button
        type="button"
        className="offshoot-round offshoot-narrow"
        aria-label={wording.forkOptions}
        data-offshoot-tip={wording.forkOptions}
        aria-haspopup="dialog"
        aria-expanded={!!menuAnchor}
        onClick={event => setMenuAnchor(event.currentTarget.getBoundingClientRect())}
      >
        <Icon name="chevron" />
      </button>
      {menuAnchor && (
        <ForkMenu
          wording={wording}
          anchor={menuAnchor}
          onClose={() => setMenuAnchor(undefined)}
          onChoose={request => page.act(sessionId, 'fork', () => forkAndOpen(page, sessionId, request))}
        />
      )}
      {parent && (
        <>
          <span className="offshoot-origin">
            {wording.from} <ParentLink page={page} sessionId={sessionId} parent={parent} />
          </span>
          <ActionButton
            page={page}
            sessionId={sessionId}
            className="offshoot-button offshoot-outline offshoot-merge"
            icon="merge"
            action={() => mergeBack(page, sessionId)}
          >
            <span>{wording.mergeBack}</span>
          </ActionButton>
        </>
      )}
    </div>
  )
}

/** A shoot, since DSH's own full copy beside it has the branch icon. */
export function ForkFromHere({ page, sessionId, messageId }: Props & { messageId: string }): ReactElement {
  return (
    <ActionButton
      page={page}
      sessionId={sessionId}
      className="offshoot-round"
      icon="shoot"
      label={useWording(page).forkFromHere}
      action={() => forkAndOpen(page, sessionId, { at: messageId })}
    />
  )
}
