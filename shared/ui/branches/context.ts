import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Views } from '../../tools/views/views.ts'
import type { Ask } from '../ask.ts'
import type { HostActions, ViewValue } from '../host.ts'

export type TreeRow = ViewValue<'tree'>['branches'][number]
export type Details = ViewValue<'branch'>
export type Merge = Details['merges'][number]
export type PanelName = 'overview' | 'notes' | 'changes' | 'merges' | 'decisions'

export interface View {
  ask: Ask<Views>
  /** As `ask`, and then the view reloads. */
  change: Ask<Views>
  /** Changes when what was read may be out of date. */
  revision?: string
  host: HostActions
  /** By branch, so that looking at another one loses nothing that was typed. */
  unsavedNotes: Map<string, string>
  hasBranch(id: string): boolean
  select(id: string, panel?: PanelName): void
  announce(message: string): void
}

export const ViewContext = createContext<View | undefined>(undefined)

export function useView(): View {
  const view = useContext(ViewContext)
  if (!view) throw new Error('A part of the Branches view was rendered outside it.')
  return view
}
