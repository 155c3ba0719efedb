import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useAction } from '../hooks/action.ts'
import { Age } from '../parts/age.tsx'
import { Button } from '../parts/button.tsx'
import { Failure } from '../parts/notices.tsx'
import { HOST_NAMES } from '../wording/formats.ts'
import { useWords } from '../wording/words.ts'
import { AbandonDialog, DeleteDialog, RenameDialog } from './branch-dialogs.tsx'
import { BranchLink } from './branch-link.tsx'
import { type Details, type Merge, type TreeRow, useView } from './context.ts'
import { ExportDialog } from './export-dialog.tsx'
import { MergeDialog } from './merge-dialog.tsx'
import { StateBadge } from './state-badge.tsx'

const DIALOGS = { rename: RenameDialog, abandon: AbandonDialog, delete: DeleteDialog, export: ExportDialog }

export function BranchHeader({ details, state }: { details: Details; state: TreeRow['state'] }): VNode {
  const words = useWords()
  const { host, change, announce } = useView()
  const action = useAction()
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>()
  const [review, setReview] = useState<{ merge: Merge; isProvisional: boolean }>()
  const { branch, parent, sessions, merges } = details
  const open = parent && sessions.flatMap(session => host.openerOf?.(session) ?? []).at(-1)
  const OpenDialog = dialog && DIALOGS[dialog]

  async function proposeMerge(): Promise<void> {
    const { merge, isRepeat } = await change('proposeMerge', { branch: branch.id })
    if (isRepeat) announce(words.nothingNew)
    else setReview({ merge, isProvisional: !merges.some(({ id }) => id === merge.id) })
  }

  return (
    <header class="os-header">
      <div class="os-heading">
        <h2>{branch.name}</h2>
        {state !== 'open' && <StateBadge state={state} />}
      </div>
      <div class="os-actions">
        {open && <Button label={words.openSession} icon="open" onClick={() => action.run(open)} />}
        {parent && state !== 'draft' && (
          <Button
            label={words.merge}
            icon="merge"
            look={state === 'open' ? 'primary' : 'plain'}
            isBusy={action.isBusy}
            onClick={() => action.run(proposeMerge)}
          />
        )}
        <Button
          label={words.export}
          icon="download"
          look={parent ? 'icon' : 'plain'}
          onClick={() => setDialog('export')}
        />
        {parent && <Button label={words.rename} icon="edit" look="icon" onClick={() => setDialog('rename')} />}
        {parent && state === 'open' && (
          <Button label={words.abandon} icon="stop" look="icon" onClick={() => setDialog('abandon')} />
        )}
        {parent && state !== 'draft' && (
          <Button label={words.delete} icon="trash" look="icon" onClick={() => setDialog('delete')} />
        )}
      </div>
      <Subtitle details={details} />
      <Failure error={action.error} />
      {OpenDialog && <OpenDialog details={details} onClose={() => setDialog(undefined)} />}
      {review && <MergeDialog {...review} onClose={() => setReview(undefined)} />}
    </header>
  )
}

function Subtitle({ details: { branch, parent, origin } }: { details: Details }): VNode {
  const words = useWords()
  if (!parent) return <p class="os-subtitle os-hint">{words.mainHint}</p>
  return (
    <div class="os-subtitle">
      {branch.title && <p>{branch.title}</p>}
      <p class="os-meta">
        <span>
          {words.forkedFrom} <BranchLink branch={parent} />
        </span>
        {origin?.session && <span>{HOST_NAMES[origin.session.host]}</span>}
        {!!origin?.turn && <span>{words.turn(origin.turn)}</span>}
        <Age time={branch.createdAt} />
      </p>
      {branch.abandonReason && <p class="os-notice os-neutral">{words.abandonedBecause(branch.abandonReason)}</p>}
    </div>
  )
}
