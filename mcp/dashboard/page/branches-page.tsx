import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { BranchesView } from '../../../shared/ui/branches/branches-view.tsx'
import type { Draft } from '../../../shared/ui/host.ts'
import { viewsOf } from './api.ts'
import { DraftDialog } from './draft-dialog.tsx'

export function BranchesPage({ project }: { project: string }): VNode {
  const [draft, setDraft] = useState<Draft>()
  return (
    <>
      <BranchesView ask={viewsOf(project)} host={{ openDraft: async next => setDraft(next) }} />
      {draft && <DraftDialog project={project} draft={draft} onClose={() => setDraft(undefined)} />}
    </>
  )
}
