import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Views } from '../../tools/views/views.ts'
import type { Ask } from '../ask.ts'
import { useQuery } from '../hooks/query.ts'
import type { HostActions } from '../host.ts'
import { Failure, Pending } from '../parts/notices.tsx'
import { BranchPane } from './branch-pane.tsx'
import { type PanelName, type TreeRow, type View, ViewContext } from './context.ts'
import { Navigator } from './navigator.tsx'

const POLL_MS = 1500
const ANNOUNCEMENT_MS = 6000

export interface BranchesViewProps {
  ask: Ask<Views>
  host: HostActions
}

/** One project's branches: the graph beside the selected branch, or one at a time where there is little room. */
export function BranchesView({ ask, host }: BranchesViewProps): VNode {
  const [changes, setChanges] = useState(0)
  const [chosenId, choose] = useState<string>()
  const [pane, showPane] = useState<'tree' | 'branch'>('tree')
  // Kept from branch to branch, so that the arrow keys can walk through all their notes.
  const [panel, showPanel] = useState<PanelName>('overview')
  const [announcement, announce] = useAnnouncement()
  const [unsavedNotes] = useState(() => new Map<string, string>())

  const poll = useQuery(() => ask('revision', {}), [changes], { everyMs: POLL_MS })
  const revision = poll.value
  const tree = useQuery(async () => (revision === undefined ? undefined : ask('tree', {})), [revision])
  const error = poll.error ?? tree.error
  if (!tree.value) return <Pending query={{ error }} />

  const { branches, currentId } = tree.value
  const find = (id: string | undefined): TreeRow | undefined => branches.find(branch => branch.id === id)
  const selected = find(chosenId) ?? find(currentId) ?? branches[0]
  const view: View = {
    ask,
    revision,
    host,
    announce,
    unsavedNotes,
    change: (name, payload) => ask(name, payload).finally(() => setChanges(count => count + 1)),
    hasBranch: id => !!find(id),
    select(id, wanted = panel) {
      showPanel(wanted)
      choose(id)
      showPane('branch')
    },
  }

  return (
    <ViewContext.Provider value={view}>
      <div class="os-branches" data-pane={pane}>
        <Failure error={error} />
        <div class="os-panes">
          <Navigator branches={branches} selectedId={selected?.id} currentId={currentId} onMove={choose} />
          {selected && (
            <BranchPane
              row={selected}
              panel={panel}
              onPanel={showPanel}
              isInFront={pane === 'branch'}
              onBack={() => showPane('tree')}
            />
          )}
        </div>
        <div class="os-toast" role="status">
          {announcement}
        </div>
      </div>
    </ViewContext.Provider>
  )
}

function useAnnouncement(): [string, (message: string) => void] {
  const [message, setMessage] = useState('')
  useEffect(() => {
    const timer = setTimeout(() => setMessage(''), ANNOUNCEMENT_MS)
    return () => clearTimeout(timer)
  }, [message])
  return [message, setMessage]
}
