/** @jsxImportSource react */
import { type ReactElement, useRef, useState } from 'react'
import { useObserved, useWording } from '../hooks.ts'
import type { Handover, Page } from '../page.ts'
import { Dialog } from './dialog.tsx'

export function HandoverDialog({ page }: { page: Page }): ReactElement | null {
  const handover = useObserved(page.handover, current => current)
  return handover ? <Shown page={page} handover={handover} /> : null
}

function Shown({ page, handover }: { page: Page; handover: Handover }): ReactElement {
  const wording = useWording(page)
  const field = useRef<HTMLTextAreaElement>(null)
  const [text, setText] = useState(handover.kind === 'merge' ? handover.merge.summary : handover.text)
  const [fault, setFault] = useState(handover.reason)
  const [copiedText, setCopiedText] = useState<string>()
  const close = (): void => page.handover.set(undefined)
  const attempt = (work: () => Promise<void>) => () => work().catch(error => setFault(page.explain(error)))

  // Selected, the text can be copied by hand where the browser refuses.
  const copy = attempt(async () => {
    field.current?.select()
    await navigator.clipboard.writeText(text)
    setCopiedText(text)
  })
  const record = attempt(async () => {
    if (handover.kind !== 'merge') return
    const { sessionId, merge } = handover
    await page.call(sessionId, 'acceptMerge', { id: merge.id, summary: text })
    close()
    page.composers.notify(sessionId, wording.mergeRecorded(merge.target.name))
  })

  const [title, advice] =
    handover.kind === 'merge'
      ? [wording.mergeTitle(handover.merge.target.name), wording.mergeAdvice(handover.merge.targetSession?.host)]
      : [wording.digestTitle, wording.digestAdvice]
  return (
    <Dialog label={title} className="offshoot-dialog" onClose={close}>
      <h2>{title}</h2>
      <p>{advice}</p>
      {fault && <p role="alert">{fault}</p>}
      <textarea ref={field} aria-label={title} value={text} onChange={event => setText(event.target.value)} />
      <footer>
        <button type="button" className="offshoot-button offshoot-outline" onClick={close}>
          {wording.close}
        </button>
        <button type="button" className="offshoot-button offshoot-outline" onClick={copy}>
          {copiedText === text ? wording.copied : wording.copy}
        </button>
        {handover.kind === 'merge' && (
          <button type="button" className="offshoot-button offshoot-primary" onClick={record}>
            {wording.recordMerge}
          </button>
        )}
      </footer>
    </Dialog>
  )
}
