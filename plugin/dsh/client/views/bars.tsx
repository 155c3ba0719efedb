/** @jsxImportSource react */
// The slim bars above the composer: where a draft came from, and what waits for this session.
import { type ReactElement, type ReactNode, useEffect } from 'react'
import type { MergeView } from '../../../../shared/branches/merge/merges.ts'
import type { UnsentDraft } from '../../../../shared/branches/session/standing.ts'
import type { IconName } from '../../../../shared/ui/parts/icon-paths.ts'
import { contextTokens, roughly } from '../context-size.ts'
import type { SessionProps } from '../dsh.ts'
import { discardDraft, openDraft } from '../forking.ts'
import { useObserved, useStanding, useSummary, useWording } from '../hooks.ts'
import { addToDraft, holdsMerge, withdraw } from '../merging.ts'
import type { Page } from '../page.ts'
import { ActionButton } from './action-button.tsx'
import { Icon } from './icon.tsx'
import { ParentLink } from './parent-link.tsx'

type Props = SessionProps & { page: Page }

export function Bars(props: Props): ReactElement {
  const { page, sessionId } = props
  const wording = useWording(page)
  const standing = useStanding(page, sessionId)
  const isBlank = useSummary(page, sessionId, summary => summary.blank)
  const isRunning = useSummary(page, sessionId, summary => summary.running)
  const fault = useObserved(page.fault, last => (last?.sessionId === sessionId ? last.message : undefined))
  useEffect(() => page.composers.attach(sessionId), [page, sessionId])
  // The start and the end of a turn change the standing, so they restart the watch.
  useEffect(() => page.standings.watch(sessionId), [page, sessionId, isRunning])
  return (
    <div className="offshoot-bars" aria-live="polite">
      {isBlank && standing?.ownDraft && <OwnDraft {...props} draft={standing.ownDraft} />}
      {standing?.forkedDraft && <ForkedDraft {...props} draft={standing.forkedDraft} />}
      {standing?.waitingMerges.map(merge => (
        <WaitingMerge key={merge.id} {...props} merge={merge} />
      ))}
      {fault && (
        <Bar {...props} icon="alert" actions={[[wording.close, async () => page.fault.set(undefined)]]}>
          <span role="alert">{wording.failed(fault)}</span>
        </Bar>
      )}
    </div>
  )
}

function OwnDraft({ draft, ...props }: Props & { draft: UnsentDraft }): ReactElement {
  const { page, sessionId, useInput } = props
  const wording = useWording(page)
  const isEmpty = useInput(input => !input.draft.trim())
  const parentTokens = useSummary(page, draft.origin.session?.id, ({ projectionValues }) =>
    contextTokens(projectionValues?.contextPressure),
  )
  const restore: Action = [wording.restoreDraft, async () => page.composers.append(sessionId, draft.text)]
  const discard: Action = [wording.discard, () => discardDraft(page, sessionId, draft)]
  return (
    <Bar {...props} icon="shoot" actions={isEmpty ? [restore, discard] : [discard]}>
      <span className="offshoot-origin">
        {draft.continues ? wording.continuedFrom : wording.forkedFrom}{' '}
        <ParentLink page={page} sessionId={sessionId} parent={draft.origin} />
      </span>
      <small>
        {wording.draftSize(roughly(draft.tokens), roughly(parentTokens ?? draft.originTokens))} ·{' '}
        {wording.recallReaches}
      </small>
    </Bar>
  )
}

function ForkedDraft({ draft, ...props }: Props & { draft: UnsentDraft }): ReactElement {
  const { page, sessionId } = props
  const wording = useWording(page)
  const actions: Action[] = [
    [wording.open, () => openDraft(page, sessionId, draft)],
    [wording.discard, () => discardDraft(page, sessionId, draft)],
  ]
  return (
    <Bar {...props} icon="shoot" actions={actions}>
      {draft.continues ? wording.unsentContinuation : wording.unsentFork(draft.branch)}
    </Bar>
  )
}

function WaitingMerge({ merge, ...props }: Props & { merge: MergeView }): ReactElement {
  const { page, sessionId, useInput } = props
  const wording = useWording(page)
  const isInDraft = useInput(input => holdsMerge(input.draft, merge))
  const add: Action = [wording.addToDraft, async () => addToDraft(page, sessionId, merge)]
  const takeBack: Action = [wording.withdraw, () => withdraw(page, sessionId, merge)]
  // A recorded summary may be someone's own words, so only the tab withdraws it, after asking.
  const actions = [...(isInDraft ? [] : [add]), ...(merge.state === 'drafted' ? [takeBack] : [])]
  return (
    <Bar {...props} icon="merge" actions={actions}>
      {(isInDraft ? wording.mergeInDraft : wording.mergeWaits)(merge.source.name)}
    </Bar>
  )
}

type Action = [label: string, run: () => Promise<unknown>]

function Bar(props: Props & { icon: IconName; actions: Action[]; children: ReactNode }): ReactElement {
  const { page, sessionId, icon, actions, children } = props
  return (
    <div className="offshoot-bar">
      <Icon name={icon} />
      <p>{children}</p>
      {actions.map(([label, run]) => (
        <ActionButton key={label} page={page} sessionId={sessionId} className="offshoot-button" action={run}>
          {label}
        </ActionButton>
      ))}
    </div>
  )
}
