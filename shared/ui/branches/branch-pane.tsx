import type { VNode } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { useQuery } from '../hooks/query.ts'
import { Button } from '../parts/button.tsx'
import { Failure, Pending } from '../parts/notices.tsx'
import { Tabs } from '../parts/tabs.tsx'
import { useWords } from '../wording/words.ts'
import { BranchHeader } from './branch-header.tsx'
import { Changes } from './changes.tsx'
import { type Details, type PanelName, type TreeRow, useView } from './context.ts'
import { DecisionLog } from './decision-log.tsx'
import { Merges } from './merges.tsx'
import { Notes } from './notes.tsx'
import { Overview } from './overview.tsx'
import { UnsentDraft } from './unsent-draft.tsx'

const PANELS = { overview: Overview, notes: Notes, changes: Changes, merges: Merges, decisions: DecisionLog }

interface BranchProps {
  row: TreeRow
  panel: PanelName
  onPanel(name: PanelName): void
}

interface BranchPaneProps extends BranchProps {
  /** Matters only where there is room for one pane. */
  isInFront: boolean
  onBack(): void
}

export function BranchPane({ isInFront, onBack, ...branch }: BranchPaneProps): VNode {
  const words = useWords()
  const pane = useRef<HTMLElement>(null)
  useFocusInFrontPane(pane, isInFront)
  return (
    <section ref={pane} class="os-pane" tabIndex={-1} aria-label={branch.row.name}>
      <div class="os-back">
        <Button label={words.back} icon="back" look="quiet" onClick={onBack} />
      </div>
      <Branch key={branch.row.id} {...branch} />
    </section>
  )
}

function Branch({ row, panel, onPanel }: BranchProps): VNode {
  const words = useWords()
  const { ask, revision } = useView()
  const query = useQuery(() => ask('branch', { branch: row.id }), [revision])
  const details = query.value
  if (!details) return <Pending query={query} />

  const counts = countsOf(details)
  const names = panelsOf(details)
  const selected = names.includes(panel) ? panel : names[0]
  const Panel = PANELS[selected]
  return (
    <>
      <Failure error={query.error} />
      <BranchHeader details={details} state={row.state} />
      {details.drafts.map(draft => (
        <UnsentDraft key={draft.forkId} draft={{ ...draft, branch: details.branch }} details={details} />
      ))}
      <Tabs
        tabs={names.map(name => ({ name, label: words.tabs[name], count: counts[name] }))}
        selected={selected}
        onSelect={onPanel}
      >
        <Panel details={details} />
      </Tabs>
    </>
  )
}

function panelsOf({ parent, digest }: Details): [PanelName, ...PanelName[]] {
  if (!parent) return ['decisions', 'merges']
  return digest === undefined ? ['notes', 'changes', 'merges'] : ['overview', 'notes', 'changes', 'merges']
}

function countsOf({ notes, messageCount, mergeCount }: Details): Partial<Record<PanelName, number>> {
  return { notes: notes.length, changes: messageCount, merges: mergeCount }
}

/** Where one pane hides the other, the focus would be lost with the hidden one. */
function useFocusInFrontPane(pane: { current: HTMLElement | null }, isInFront: boolean): void {
  const wasInFront = useRef(isInFront)
  useEffect(() => {
    const tree = pane.current?.parentElement?.querySelector<HTMLElement>('[role=tree]')
    if (wasInFront.current && !isInFront) tree?.focus({ preventScroll: true })
    if (isInFront && !pane.current?.previousElementSibling?.checkVisibility({ visibilityProperty: true }))
      pane.current?.focus()
    wasInFront.current = isInFront
  }, [pane, isInFront])
}
