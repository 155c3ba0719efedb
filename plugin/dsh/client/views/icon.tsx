/** @jsxImportSource react */
import type { ReactElement } from 'react'
import { ICON_PATHS, type IconName } from '../../../../shared/ui/parts/icon-paths.ts'

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg className={`offshoot-icon offshoot-icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  )
}
