/** @jsxImportSource react */
import { type ReactElement, type ReactNode, useId } from 'react'
import type { IconName } from '../../../../shared/ui/parts/icon-paths.ts'
import { useObserved } from '../hooks.ts'
import type { Page } from '../page.ts'
import { Icon } from './icon.tsx'

interface Props {
  page: Page
  sessionId: string
  action(): Promise<unknown>
  className: string
  icon?: IconName
  /** For a button that shows only its icon. */
  label?: string
  /** A name shared with other controls, whose progress this button also shows. */
  control?: string
  children?: ReactNode
}

/** Shows progress while its action runs. It is never disabled, which would take the keyboard's focus away. */
export function ActionButton(props: Props): ReactElement {
  const { page, sessionId, action, className, icon, label, children } = props
  const ownName = useId()
  const control = props.control ?? ownName
  const isBusy = useObserved(page.busyWith, busyWith => busyWith === control)
  return (
    <button
      type="button"
      className={className}
      aria-label={label}
      data-offshoot-tip={label}
      aria-busy={isBusy}
      onClick={() => page.act(sessionId, control, action)}
    >
      {icon && <Icon name={isBusy ? 'progress' : icon} />}
      {children}
    </button>
  )
}
