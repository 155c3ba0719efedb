/** @jsxImportSource react */
import { type FormEvent, type ReactElement, useLayoutEffect, useRef, useState } from 'react'
import { DEFAULT_DIGEST_CHARS } from '../../../../shared/base/limits.ts'
import type { PayloadOf } from '../../protocol.ts'
import type { Wording } from '../wording.ts'

const SIZES = [
  ['short', DEFAULT_DIGEST_CHARS / 3],
  ['standard', DEFAULT_DIGEST_CHARS],
  ['long', DEFAULT_DIGEST_CHARS * 2.5],
] as const

interface Props {
  wording: Wording
  /** Where the button that opened it is. */
  anchor: DOMRect
  onChoose(request: PayloadOf<'fork'>): void
  onClose(): void
}

/** The browser's own modal dialog, which keeps the focus inside, closes on Escape and gives the focus back. */
export function ForkMenu({ wording, anchor, onChoose, onClose }: Props): ReactElement {
  const [goal, setGoal] = useState('')
  const [maxChars, setMaxChars] = useState<number>(DEFAULT_DIGEST_CHARS)
  const element = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = element.current
    dialog?.showModal()
    return () => dialog?.close()
  }, [])
  const choose = (event: FormEvent, continues: boolean): void => {
    event.preventDefault()
    onClose()
    onChoose({ goal, max_chars: maxChars, continue: continues })
  }
  const left = `clamp(8px, ${anchor.left}px, 100vw - var(--offshoot-menu-width) - 8px)`
  return (
    <dialog
      ref={element}
      aria-label={wording.forkOptions}
      className="offshoot-menu"
      style={{ top: anchor.bottom + 4, left }}
      onPointerDown={event => event.target === event.currentTarget && onClose()}
      onClose={onClose}
    >
      <form onSubmit={event => choose(event, false)}>
        <label>
          {wording.goal}
          <input value={goal} placeholder={wording.goalExample} onChange={event => setGoal(event.target.value)} />
        </label>
        <fieldset>
          <legend>{wording.digestSize}</legend>
          <div className="offshoot-segments">
            {SIZES.map(([size, chars]) => (
              <label key={size} title={wording.upTo(chars.toLocaleString('en'))}>
                <input type="radio" name="size" checked={chars === maxChars} onChange={() => setMaxChars(chars)} />
                {wording.sizes[size]}
              </label>
            ))}
          </div>
        </fieldset>
        <div className="offshoot-choices">
          <button type="button" className="offshoot-button offshoot-outline" onClick={event => choose(event, true)}>
            {wording.startContinuation}
          </button>
          <button type="submit" className="offshoot-button offshoot-primary">
            {wording.startFork}
          </button>
        </div>
      </form>
    </dialog>
  )
}
