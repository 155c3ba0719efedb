import type { MergeView } from '../../../shared/branches/merge/merges.ts'
import type { Views } from '../../../shared/tools/views/views.ts'
import type { SessionRef } from '../../../shared/transcript/turn.ts'
import { type Ask, asking } from '../../../shared/ui/ask.ts'
import { EXPLAIN } from '../../../shared/ui/wording/failures.ts'
import { languageOf } from '../../../shared/ui/wording/language.ts'
import type { Operations, PayloadOf, ValueOf } from '../protocol.ts'
import { Cell } from './cell.ts'
import { Composers } from './composers.ts'
import type { PageContext } from './dsh.ts'
import { connectToHost, type HostFor } from './host-calls.ts'
import { Standings } from './standings.ts'
import { type Wording, wordingOf } from './wording.ts'

/** A text that no composer could take, shown in a dialog. */
export type Handover =
  | { kind: 'digest'; text: string; reason: string }
  | { kind: 'merge'; sessionId: string; merge: MergeView; reason?: string }

/** What the plugin's parts share in one page. */
export class Page {
  readonly ctx: PageContext
  readonly #hostFor: HostFor
  readonly composers: Composers
  readonly standings: Standings
  /** Names the control whose work is under way. */
  readonly busyWith = new Cell<string | undefined>(undefined)
  /** What last went wrong. It stays in view, since DSH's own error toast fades before a cause can be read. */
  readonly fault = new Cell<{ sessionId: string; message: string } | undefined>(undefined)
  readonly handover = new Cell<Handover | undefined>(undefined)

  constructor(ctx: PageContext) {
    this.ctx = ctx
    this.#hostFor = connectToHost(ctx)
    this.composers = new Composers(ctx)
    this.standings = new Standings(sessionId => this.call(sessionId, 'standing', {}))
  }

  get wording(): Wording {
    return wordingOf(this.ctx.locale.getSnapshot())
  }

  explain(failure: unknown): string {
    return EXPLAIN[languageOf(this.ctx.locale.getSnapshot().active)](failure)
  }

  call<Name extends keyof Operations>(sessionId: string, name: Name, payload: PayloadOf<Name>): Promise<ValueOf<Name>> {
    return this.#hostFor(sessionId)(name, payload)
  }

  /** Gives the operations that the dashboard also has. */
  views(sessionId: string): Ask<Views> {
    return asking<Views>((name, payload) => this.call(sessionId, 'view', { name, payload }))
  }

  /** Whether this DSH has the session, and has not archived it. */
  canOpen(session: SessionRef | undefined): session is SessionRef {
    if (session?.host !== 'dsh') return false
    const archived = this.ctx.workspaces.list.getSnapshot().archivedSessionIds ?? []
    return !!this.ctx.sessions.list.getSnapshot().byId[session.id] && !archived.includes(session.id)
  }

  /** Does one thing at a time, so that a second click does nothing. A failure shows at the session's composer. */
  async act(sessionId: string, control: string, work: () => Promise<unknown>): Promise<void> {
    if (this.busyWith.getSnapshot()) return
    this.busyWith.set(control)
    this.fault.set(undefined)
    try {
      await work()
    } catch (error) {
      this.fault.set({ sessionId, message: this.explain(error) })
    } finally {
      this.busyWith.set(undefined)
      void this.standings.refresh(sessionId)
    }
  }
}
