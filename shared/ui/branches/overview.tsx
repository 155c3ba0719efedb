import type { VNode } from 'preact'
import { useAction } from '../hooks/action.ts'
import { Button } from '../parts/button.tsx'
import { ChatText } from '../parts/chat-text.tsx'
import { Copyable, CopyButton } from '../parts/copy.tsx'
import { Failure } from '../parts/notices.tsx'
import { HOST_NAMES } from '../wording/formats.ts'
import { useWords } from '../wording/words.ts'
import { type Details, useView } from './context.ts'

export function Overview({ details: { sessions, digest } }: { details: Details }): VNode {
  const words = useWords()
  return (
    <>
      {sessions.length > 0 && (
        <section class="os-card">
          <header>
            <h3>{words.sessions}</h3>
          </header>
          {sessions.map(session => (
            <Session key={session.id} session={session} />
          ))}
        </section>
      )}
      {digest && (
        <section class="os-card">
          <header>
            <h3>{words.digest}</h3>
            <CopyButton text={digest} look="icon" />
          </header>
          <ChatText text={digest} />
        </section>
      )}
    </>
  )
}

function Session({ session }: { session: Details['sessions'][number] }): VNode {
  const words = useWords()
  const { host, change } = useView()
  const action = useAction()
  const open = host.openerOf?.(session)

  async function continueIt(): Promise<void> {
    return host.openDraft(await change('fork', { session: { host: session.host, id: session.id }, continues: true }))
  }

  return (
    <div class="os-session">
      <strong>{HOST_NAMES[session.host]}</strong>
      {session.resume && !open ? <Copyable text={session.resume} /> : <code>{session.id}</code>}
      <Button
        label={open ? words.openSession : words.continueSession}
        isBusy={action.isBusy}
        onClick={() => action.run(open ?? continueIt)}
      />
      <Failure error={action.error} />
    </div>
  )
}
