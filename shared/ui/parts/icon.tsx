import type { VNode } from 'preact'
import { ICON_PATHS, type IconName } from './icon-paths.ts'

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="os-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  )
}
