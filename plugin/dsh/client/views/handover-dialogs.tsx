// Preact dialogs for a text that no composer could take.
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { CopyButton } from '../../../../shared/ui/parts/copy.tsx'
import { Dialog, FormDialog } from '../../../../shared/ui/parts/dialog.tsx'
import { Field } from '../../../../shared/ui/parts/field.tsx'
import { Failure } from '../../../../shared/ui/parts/notices.tsx'
import { Preview } from '../../../../shared/ui/parts/preview.tsx'
import { useWords } from '../../../../shared/ui/wording/words.ts'
import type { Handover, Page } from '../page.ts'

type Props<Kind> = Extract<Handover, { kind: Kind }> & { page: Page; onClose(): void }

export function HandoverDialog({ page, handover }: { page: Page; handover: Handover }): VNode {
  const shared = { page, onClose: () => page.handover.set(undefined) }
  return handover.kind === 'merge' ? (
    <SummaryDialog {...handover} {...shared} />
  ) : (
    <DigestDialog {...handover} {...shared} />
  )
}

function DigestDialog({ page: { wording }, text, reason, onClose }: Props<'digest'>): VNode {
  return (
    <Dialog title={wording.digestTitle} hint={wording.digestAdvice} isWide onClose={onClose}>
      <Failure error={reason} />
      <Preview label={useWords().digest} text={text} />
      <footer>
        <CopyButton text={text} look="primary" />
      </footer>
    </Dialog>
  )
}

function SummaryDialog({ page, sessionId, merge, reason, onClose }: Props<'merge'>): VNode {
  const { wording } = page
  const [summary, setSummary] = useState(merge.summary)

  async function record(): Promise<void> {
    await page.views(sessionId)('acceptMerge', { merge: merge.id, summary })
    page.composers.notify(sessionId, wording.mergeRecorded(merge.target.name))
  }

  return (
    <FormDialog
      title={wording.mergeTitle(merge.target.name)}
      hint={wording.mergeAdvice(merge.targetSession?.host)}
      submitLabel={wording.recordMerge}
      isWide
      onSubmit={record}
      onClose={onClose}
    >
      <Failure error={reason} />
      <Field label={useWords().summary} hidesLabel rows={16} value={summary} onChange={setSummary} />
    </FormDialog>
  )
}
