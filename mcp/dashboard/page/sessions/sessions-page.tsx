import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useQuery } from '../../../../shared/ui/hooks/query.ts'
import type { Draft } from '../../../../shared/ui/host.ts'
import { Age } from '../../../../shared/ui/parts/age.tsx'
import { Button } from '../../../../shared/ui/parts/button.tsx'
import { Copyable } from '../../../../shared/ui/parts/copy.tsx'
import { Empty, Failure, Pending } from '../../../../shared/ui/parts/notices.tsx'
import { HOST_NAMES, useFormats } from '../../../../shared/ui/wording/formats.ts'
import { useWords } from '../../../../shared/ui/wording/words.ts'
import { viewsOf } from '../api.ts'
import { DraftDialog } from '../draft-dialog.tsx'
import { Section } from '../section.tsx'
import { usePageWords } from '../wording/words.ts'
import { ForkDialog, type HostSession } from './fork-dialog.tsx'

const POLL_MS = 3000
const PAGE_SIZE = 50

export function SessionsPage({ project }: { project: string }): VNode {
  const words = usePageWords()
  const { showMore } = useWords()
  const ask = viewsOf(project)
  const query = useQuery(() => ask('sessions', {}), [], { everyMs: POLL_MS })
  const [limit, setLimit] = useState(PAGE_SIZE)
  const [forking, setForking] = useState<HostSession>()
  const [draft, setDraft] = useState<Draft>()
  const sessions = query.value
  if (!sessions) return <Pending query={query} />

  return (
    <div class="page">
      <Failure error={query.error} />
      <Section title={words.pages.sessions} hint={words.sessionsHint(project)}>
        {sessions.length === 0 && <Empty icon="chat" title={words.noSessions} hint={words.noSessionsHint} />}
        <ul class="rows">
          {sessions.slice(0, limit).map(info => (
            <SessionRow key={info.session.path} info={info} onFork={() => setForking(info)} />
          ))}
        </ul>
      </Section>
      {sessions.length > limit && <Button label={showMore} onClick={() => setLimit(2 * limit)} />}
      {forking && <ForkDialog ask={ask} info={forking} onForked={setDraft} onClose={() => setForking(undefined)} />}
      {draft && <DraftDialog project={project} draft={draft} onClose={() => setDraft(undefined)} />}
    </div>
  )
}

function SessionRow({ info, onFork }: { info: HostSession; onFork(): void }): VNode {
  const words = usePageWords()
  const formats = useFormats()
  return (
    <li class="session">
      <div>
        <strong>{info.title || info.session.id}</strong>
        <p class="os-meta">
          <span>{HOST_NAMES[info.session.host]}</span>
          <span>{words.onBranch(info.branch)}</span>
          <span>{formats.bytes(info.bytes)}</span>
          <Age time={info.modifiedAt} />
        </p>
      </div>
      {info.resume && <Copyable text={info.resume} />}
      <Button label={words.fork} icon="branch" onClick={onFork} />
    </li>
  )
}
