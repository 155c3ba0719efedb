import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useAction } from '../hooks/action.ts'
import type { Draft } from '../host.ts'
import { Button } from '../parts/button.tsx'
import { FormDialog } from '../parts/dialog.tsx'
import { Failure } from '../parts/notices.tsx'
import { useWords } from '../wording/words.ts'
import { LostNotes } from './branch-dialogs.tsx'
import { type Details, useView } from './context.ts'

export function UnsentDraft({ draft, details }: { draft: Draft & { continues: boolean }; details: Details }): VNode {
  const words = useWords()
  const { host, change, announce } = useView()
  const action = useAction()
  const [isDiscarding, setDiscarding] = useState(false)

  async function discard(): Promise<void> {
    await host.releaseDraft?.(draft)
    await change('discardFork', { fork: draft.forkId })
    announce(words.discarded)
  }

  return (
    <div class="os-notice os-warning">
      <p>{words.unsentDraft}</p>
      <div class="os-actions">
        <Button label={words.discard} look="quiet" onClick={() => setDiscarding(true)} />
        <Button
          label={words.openDraft}
          icon="open"
          look="primary"
          isBusy={action.isBusy}
          onClick={() => action.run(() => host.openDraft(draft))}
        />
      </div>
      <Failure error={action.error} />
      {isDiscarding && (
        <FormDialog
          title={words.discardTitle}
          hint={words.discardHint}
          submitLabel={words.discard}
          isDestructive
          onSubmit={discard}
          onClose={() => setDiscarding(false)}
        >
          {!draft.continues && <LostNotes details={details} />}
        </FormDialog>
      )}
    </div>
  )
}
