// Which session a command means.
import { OffshootError } from '../../shared/base/error.ts'
import { findProject, type Project } from '../../shared/base/project.ts'
import { clip } from '../../shared/base/text.ts'
import { isOpenInClaude } from '../../shared/launch/open-sessions.ts'
import { findSession, listSessions, type SessionInfo, sessionsByAge } from '../../shared/transcript/sessions.ts'
import type { SessionRef } from '../../shared/transcript/turn.ts'
import { say } from './output.ts'
import { ask, canAsk } from './questions.ts'

/** Sessions written to within this time are taken to be running. */
const LIVE_MS = 2 * 60_000
const TITLE_CHARS = 60

export function sessionById(id: string): SessionRef {
  const session = id ? findSession(id) : undefined
  if (!session)
    throw new OffshootError(
      'not-found',
      `There is no file or session "${id}". \`offshoot sessions\` lists this project's.`,
    )
  return session
}

/** The session whose agent runs this command, else the project's newest. Gives nothing when there is none. */
export async function defaultSession(): Promise<SessionRef | undefined> {
  const project = findProject(process.cwd())
  const chosen = runningSession(project) ?? (await newestSession(project))
  if (chosen) say(`Using ${describe(chosen)}`)
  return chosen?.session
}

function runningSession(project: Project): SessionInfo | undefined {
  const { CLAUDE_CODE_SESSION_ID, CODEX_THREAD_ID, DSH_SESSION_ID } = process.env
  const ids = [CLAUDE_CODE_SESSION_ID, CODEX_THREAD_ID, DSH_SESSION_ID].filter(Boolean)
  return ids.length > 0 ? listSessions(project, ({ session }) => ids.includes(session.id))[0] : undefined
}

async function newestSession(project: Project): Promise<SessionInfo | undefined> {
  const isLive = ({ modifiedAt }: SessionInfo): boolean => Date.now() - modifiedAt < LIVE_MS
  const newest: SessionInfo[] = []
  for (const info of sessionsByAge(project)) {
    if (newest.length === 0 || isLive(info)) newest.push(info)
    if (!isLive(info)) break
  }
  const candidates = newest.length > 1 ? withoutLeftSessions(newest) : newest
  return candidates.length > 1 ? choose(candidates) : candidates[0]
}

/** A fork or a merge in Claude Code writes to the session that it leaves. Not every version says which are open. */
function withoutLeftSessions(recent: SessionInfo[]): SessionInfo[] {
  const inClaude = recent.filter(({ session }) => session.host === 'claude')
  const left = inClaude.filter(({ session }) => !isOpenInClaude(session.id))
  return left.length < inClaude.length ? recent.filter(info => !left.includes(info)) : recent
}

async function choose(live: SessionInfo[]): Promise<SessionInfo> {
  if (!canAsk()) {
    const listed = live.map(describe).join('; ')
    throw new OffshootError('ambiguous', `Several sessions are live here. Name one, as --help shows: ${listed}`)
  }
  say(live.map((info, index) => `${index + 1}. ${describe(info)}`).join('\n'))
  for (;;) {
    const chosen = live[Number(await ask(`Several sessions are live here. Which one? [1-${live.length}]`)) - 1]
    if (chosen) return chosen
  }
}

function describe({ session, title }: SessionInfo): string {
  return `${session.host} session ${session.id}${title ? ` "${clip(title, TITLE_CHARS)}"` : ''}`
}
