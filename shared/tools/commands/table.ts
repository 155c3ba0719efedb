import { findProject } from '../../base/project.ts'
import { type LogReader, openScope, type Scope } from '../../branches/scope.ts'
import { Store } from '../../branches/store/store.ts'
import type { SessionRef } from '../../transcript/turn.ts'
import { branchesCommand } from './branches.ts'
import type { Command, CommandName } from './command.ts'
import { forkCommand } from './fork.ts'
import { mergeCommand } from './merge.ts'
import { noteCommand } from './note.ts'

/** A person is waiting, and hosts give up on a slow command without a word. */
const STORE_WAIT_MS = 5000

export const COMMANDS: Record<CommandName, Command> = {
  fork: forkCommand,
  note: noteCommand,
  merge: mergeCommand,
  branches: branchesCommand,
}

export function commandScope(folder: string, session: SessionRef, readLog?: LogReader): Scope {
  return openScope(new Store({ timeoutMs: STORE_WAIT_MS }), findProject(folder), { session, readLog })
}
