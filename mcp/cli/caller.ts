// The command as a caller of the tools.
import { findProject } from '../../shared/base/project.ts'
import { readLogFromDisk } from '../../shared/branches/scope.ts'
import type { Caller } from '../../shared/tools/caller.ts'
import { newConnection } from '../../shared/tools/connection.ts'
import type { SessionRef, Transcript } from '../../shared/transcript/turn.ts'
import { announceIfSlow, say } from './output.ts'

/** Acts on the project of the current folder, from no session. */
export function folderCaller(): Caller {
  return { connection: newConnection(), via: 'cli', project: findProject(process.cwd()), readLog, onProgress: say }
}

function readLog(session: SessionRef): Promise<Transcript | undefined> {
  if (session.path) announceIfSlow(session.path)
  return readLogFromDisk(session)
}

/** Acts as the session of a transcript that was just read. */
export function transcriptCaller(transcript: Transcript): Caller {
  const { session } = transcript
  return {
    ...folderCaller(),
    findSession: async () => session,
    readLog: async wanted => (wanted.host === session.host && wanted.id === session.id ? transcript : readLog(wanted)),
  }
}

/** Acts as the given session. With neither a session nor a branch to go by, it acts as the folder's newest. */
export async function sessionCaller({ session, branch }: { session?: string; branch?: string }): Promise<Caller> {
  if (session !== undefined) {
    const { chosenTranscript } = await import('./transcript-choice.ts')
    return transcriptCaller(await chosenTranscript(session))
  }
  if (branch !== undefined) return folderCaller()
  const newest = await (await import('./session-choice.ts')).defaultSession()
  return { ...folderCaller(), findSession: async () => newest }
}
