// The commands that a person types inside a host. They call no model, and decide where the person goes next;
// the host's plugin takes them there.
import type { Scope } from '../../branches/scope.ts'
import type { Draft } from '../../launch/open-draft.ts'
import type { SessionRef } from '../../transcript/turn.ts'
import type { Caller } from '../caller.ts'
import { newConnection } from '../connection.ts'

export type CommandName = 'fork' | 'note' | 'merge' | 'branches'

/** The host that the person sits at. */
export interface Seat {
  /** How a command is typed there, such as `/merge`. */
  spell(command: CommandName): string
  /** Whether it can take the person to that session, with a draft in the composer. */
  canOpen(session: SessionRef): boolean
  /** It changes sessions itself. Else a launcher does, which opens each draft just as it is stored. */
  movesInPlace?: boolean
}

export interface Outcome {
  /** For the person alone. */
  message: string
  /** To be opened in its own session, or else in a new one. */
  draft?: Draft
  /** To be returned to, with no draft. */
  session?: SessionRef
  /** Asks whether to run the command again with other arguments. */
  offer?: { question: string; args: string }
}

export type Command = (scope: Scope, args: string, seat: Seat) => Promise<Outcome>

/** A command that calls a tool shows in the call log, as the model's calls do. */
export function callerFor({ store, project, session, readLog }: Scope): Caller {
  const connection = { ...newConnection(), store }
  return { connection, via: `${session?.host} command`, project, readLog, findSession: async () => session }
}

/** Takes a flag off the start or the end of what was typed. In the middle it is part of the words. */
export function takeFlag(args: string, flag: string): { isGiven: boolean; rest: string } {
  const rest = args.trim().replace(new RegExp(`^${flag}(\\s+|$)|\\s${flag}$`), '')
  return { isGiven: rest !== args.trim(), rest: rest.trim() }
}
