import type { VNode } from 'preact'
import { Icon } from './icon.tsx'
import type { IconName } from './icon-paths.ts'

export interface ButtonProps {
  label: string
  icon?: IconName
  /** `icon` shows the label only as a tooltip and to a screen reader. */
  look?: 'plain' | 'primary' | 'danger' | 'quiet' | 'icon'
  type?: 'button' | 'submit'
  disabled?: boolean
  /** Unlike `disabled`, it keeps the focus. */
  isBusy?: boolean
  pressed?: boolean
  onClick?(): void
}

export function Button({ label, icon, look = 'plain', type = 'button', isBusy, pressed, ...rest }: ButtonProps): VNode {
  const hiddenLabel = look === 'icon' ? label : undefined
  return (
    <button
      class={`os-button os-button-${look}`}
      type={type}
      title={hiddenLabel}
      aria-label={hiddenLabel}
      aria-busy={isBusy}
      aria-pressed={pressed}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {!hiddenLabel && label}
    </button>
  )
}
