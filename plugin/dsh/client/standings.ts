import type { Standing } from '../../../shared/branches/session/standing.ts'
import { Cell } from './cell.ts'
import type { Observable } from './dsh.ts'

/** Other hosts and the command write to the same store, and nothing tells the page when they do. */
const POLL_MS = 3000

type ReadStanding = (sessionId: string) => Promise<Standing>

/** Each session's standing, as the host half last gave it. */
export class Standings {
  readonly #read: ReadStanding
  readonly #cells = new Map<string, Cell<Standing | undefined>>()

  constructor(read: ReadStanding) {
    this.#read = read
  }

  of(sessionId: string): Observable<Standing | undefined> {
    return this.#cell(sessionId)
  }

  async refresh(sessionId: string): Promise<void> {
    const cell = this.#cell(sessionId)
    // Nobody asked for this, so a fault stays quiet. It shows once the user acts.
    const standing = await this.#read(sessionId).catch(() => cell.getSnapshot())
    if (JSON.stringify(standing) !== JSON.stringify(cell.getSnapshot())) cell.set(standing)
  }

  /** Shows a standing that the host half is about to confirm. */
  async assume(sessionId: string, expected: Standing, confirmed: Promise<Standing>): Promise<void> {
    const cell = this.#cell(sessionId)
    cell.set(expected)
    cell.set(await confirmed)
  }

  /** Keeps a standing fresh while the page is in view, until the returned function is called. */
  watch(sessionId: string): () => void {
    const refresh = (): void => {
      if (!document.hidden) void this.refresh(sessionId)
    }
    refresh()
    const timer = setInterval(refresh, POLL_MS)
    return () => clearInterval(timer)
  }

  #cell(sessionId: string): Cell<Standing | undefined> {
    const cell = this.#cells.get(sessionId) ?? new Cell<Standing | undefined>(undefined)
    this.#cells.set(sessionId, cell)
    return cell
  }
}
