// Puts a draft in front of the user, unsent, by the most direct way that this machine offers.
import { randomUUID } from 'node:crypto'
import { saveDraftFile } from '../base/draft-files.ts'
import type { SessionRef } from '../transcript/turn.ts'
import { copy } from './clipboard.ts'
import { draftLink, openLink } from './link.ts'
import { isInTmux, offshootInPane } from './pane.ts'
import type { SessionSettings, Target } from './targets.ts'
import { canPassAsArgument, needHost, runHost, settingsArguments } from './terminal.ts'

export interface Draft {
  /** The id of its fork or merge, by which `offshoot open` finds it. */
  id: string
  text: string
  /** Of its branch, and so of the new session. */
  name: string
  folder: string
  settings: SessionSettings
  /** The session that a merge's draft belongs in. A fork's goes into a new one. */
  session?: SessionRef
  /** Told of the new session, where its id can be chosen. */
  onSession?(session: SessionRef): void
}

export interface Opened {
  /** What happened, and what is left for the user to do. */
  message: string
  /** Gives this terminal to the host. Call it once the message is shown. */
  takeOver?(): Promise<void>
  /** The host starts without the draft, and its screen will hide the message that says where that is. */
  startsBlank?: boolean
}

const PLACES = { claude: 'Claude Code session', codex: 'Codex chat', cursor: 'Cursor chat', clipboard: 'chat' }

/** `hasTerminal` says that this process may give its own terminal to the host. */
export async function openDraft(draft: Draft, target: Target, hasTerminal: boolean): Promise<Opened> {
  if (target === 'clipboard') return { message: forPasting(draft, target) }
  if (target === 'cursor') return byLink(draft, target)
  if (hasTerminal) return target === 'claude' ? claudeHere(draft) : codexHere(draft)
  if (openInPane(draft, target)) {
    return { message: target === 'claude' ? 'The draft is in a new pane, unsent.' : forPasting(draft, target) }
  }
  // A link can neither return to a session nor keep one from editing.
  const isLinkEnough = target === 'claude' && !draft.session && draft.settings.permissionMode !== 'plan'
  return isLinkEnough ? byLink(draft, target) : { message: forPasting(draft, target) }
}

export function openInPane(draft: Draft, host: 'claude' | 'codex'): boolean {
  if (!isInTmux()) return false
  needHost(host)
  return offshootInPane(['open', draft.id, '--to', host, ...settingsArguments(draft.settings)], draft.folder)
}

/** Leaves the draft where the user can paste it from, and says where that is. */
export function leaveDraft({ id, text }: Pick<Draft, 'id' | 'text'>): string {
  const place = copy(text)
  if (place === 'clipboard') return 'The draft is on the clipboard.'
  const path = saveDraftFile(id, text)
  return place === 'tmux'
    ? `The draft is in tmux's paste buffer, and in ${path}.`
    : `There is no clipboard here, so the draft is in ${path}.`
}

function forPasting(draft: Draft, target: Target): string {
  const place = draft.session ? `the ${draft.session.host} session ${draft.session.id}` : `a new ${PLACES[target]}`
  return `${leaveDraft(draft)} Paste it into ${place}.`
}

async function byLink(draft: Draft, host: 'claude' | 'cursor'): Promise<Opened> {
  const link = draftLink(host, draft)
  if (link && (await openLink(link))) return { message: `The draft is in a new ${PLACES[host]}, unsent.` }
  return {
    message: `${link ? 'Nothing here opens its link.' : 'It is too long for a link.'} ${forPasting(draft, host)}`,
  }
}

function claudeHere(draft: Draft): Opened {
  const program = needHost('claude')
  const session: SessionRef = draft.session ?? { host: 'claude', id: randomUUID() }
  const isPrefilled = canPassAsArgument(program, draft.text)
  const args = [
    ...(draft.session ? ['--resume', session.id] : ['--session-id', session.id, `--name=${draft.name}`]),
    ...settingsArguments(draft.settings),
    ...(isPrefilled ? ['--prefill', draft.text] : []),
  ]
  draft.onSession?.(session)
  return {
    message: isPrefilled ? 'Opening the draft in Claude Code, unsent.' : forPasting(draft, 'claude'),
    takeOver: () => runHost(program, args, draft.folder),
    startsBlank: !isPrefilled,
  }
}

/** Codex cannot be started with a draft: a prompt on its command line is sent at once. */
function codexHere(draft: Draft): Opened {
  const program = needHost('codex')
  const args = draft.session ? ['resume', draft.session.id] : []
  return {
    message: forPasting(draft, 'codex'),
    takeOver: () => runHost(program, args, draft.folder),
    startsBlank: true,
  }
}
