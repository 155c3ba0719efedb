import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { FormDialog } from '../parts/dialog.tsx'
import { Field } from '../parts/field.tsx'
import { useExplain } from '../wording/failures.ts'
import { useWords } from '../wording/words.ts'
import { type Merge, useView } from './context.ts'

interface MergeDialogProps {
  merge: Merge
  /** It was drafted just for this review, so cancelling takes it back. */
  isProvisional?: boolean
  onClose(): void
}

export function MergeDialog({ merge, isProvisional, onClose }: MergeDialogProps): VNode {
  const words = useWords()
  const explain = useExplain()
  const { change, announce } = useView()
  const [summary, setSummary] = useState(merge.summary)

  async function accept(): Promise<void> {
    await change('acceptMerge', { merge: merge.id, summary })
    announce(words.mergedInto(merge.target.name))
  }

  function cancel(): void {
    if (isProvisional) change('withdrawMerge', { merge: merge.id }).catch(failure => announce(explain(failure)))
    onClose()
  }

  return (
    <FormDialog
      title={words.mergeInto(merge.source.name, merge.target.name)}
      hint={words.mergeHint}
      submitLabel={merge.state === 'drafted' ? words.merge : words.save}
      isWide
      onSubmit={accept}
      onDone={onClose}
      onClose={cancel}
    >
      <Field label={words.summary} hidesLabel rows={16} value={summary} onChange={setSummary} />
    </FormDialog>
  )
}
