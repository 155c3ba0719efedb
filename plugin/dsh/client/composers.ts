// Writing into a session's composer without losing what the user typed there.
import { appendToDraft, showSession } from '../versions.ts'
import { Cell } from './cell.ts'
import type { Binding, Composer, PageContext } from './dsh.ts'

const OPEN_TIMEOUT_MS = 15_000

export class Composers {
  readonly #ctx: PageContext
  /** The sessions whose composer is on screen with its saved draft restored. */
  readonly #ready = new Cell<string[]>([])

  constructor(ctx: PageContext) {
    this.#ctx = ctx
  }

  /**
   * To be called when a session's composer mounts. DSH restores the saved draft, and starts saving it, in effects of
   * the same render: text that is set before then replaces the user's draft, and is lost on reload. A microtask
   * comes after those effects, and still before the page is drawn.
   */
  attach(sessionId: string): () => void {
    const ready = this.#ready
    queueMicrotask(() => ready.set([...ready.getSnapshot(), sessionId]))
    return () => queueMicrotask(() => ready.set(ready.getSnapshot().filter(id => id !== sessionId)))
  }

  /** Shows a session, and waits until its draft can be read and written. */
  async open(sessionId: string): Promise<void> {
    await showSession(this.#ctx, sessionId)
    if (this.#isOpen(sessionId)) return
    await new Promise<void>((resolve, reject) => {
      const timer = setTimeout(() => {
        stop()
        reject(new Error('The session did not open.'))
      }, OPEN_TIMEOUT_MS)
      const stop = this.#ready.subscribe(() => {
        if (!this.#isOpen(sessionId)) return
        clearTimeout(timer)
        stop()
        resolve()
      })
    })
  }

  draftOf(sessionId: string): string {
    return this.#composer(sessionId).state.getSnapshot().draft
  }

  /** Adds a paragraph after what is there. */
  append(sessionId: string, text: string): void {
    const gap = this.draftOf(sessionId).trim() ? '\n\n' : ''
    appendToDraft(this.#ctx, this.#binding(sessionId), gap + text)
  }

  /** Takes out a text of Offshoot's, unless the user has edited it. */
  remove(sessionId: string, text: string): void {
    const draft = this.draftOf(sessionId)
    if (draft.includes(text)) this.#composer(sessionId).setDraft(draft.replace(text, '').trimEnd())
  }

  /** Shows DSH's own banner at the composer. */
  notify(sessionId: string, text: string): void {
    if (this.#ctx.sessions.binding(sessionId)) this.#composer(sessionId).notify('info', text)
  }

  #isOpen(sessionId: string): boolean {
    return this.#ready.getSnapshot().includes(sessionId)
  }

  #composer(sessionId: string): Composer {
    return this.#ctx.conversation.input.for(this.#binding(sessionId).ctx)
  }

  #binding(sessionId: string): Binding {
    const binding = this.#ctx.sessions.binding(sessionId)
    if (!binding) throw new Error('The session is not open.')
    return binding
  }
}
