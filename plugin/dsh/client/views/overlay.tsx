/** @jsxImportSource react */
import { h } from 'preact'
import type { ReactElement } from 'react'
import { useObserved } from '../hooks.ts'
import type { Page } from '../page.ts'
import { HandoverDialog } from './handover-dialogs.tsx'
import { Island } from './island.tsx'

export function Overlay({ page }: { page: Page }): ReactElement | null {
  const handover = useObserved(page.handover, current => current)
  return handover ? <Island page={page} view={h(HandoverDialog, { page, handover })} /> : null
}
