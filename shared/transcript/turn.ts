// The one model that every host's log is read into. All its text is already redacted and well-formed.

export type Host = 'claude' | 'codex' | 'dsh' | 'pi'

export interface SessionRef {
  host: Host
  id: string
  /** The log file, where it is known. */
  path?: string
}

export interface Transcript {
  session: SessionRef
  /** The working folder that the log records. It may be on another machine. */
  cwd?: string
  title?: string
  gitBranch?: string
  model?: string
  permissionMode?: string
  /** The live path only: rewound turns and sub-agents' inner work are left out. */
  turns: Turn[]
  /** Torn or corrupt lines. */
  skippedLines: number
  /** Ids of earlier logs that this one continues and that could not be found, so that its start is missing. */
  missingLogs?: string[]
}

/** What the person sent and all that followed it. Only the first turn can lack a prompt or a handoff. */
export interface Turn {
  /** Counted from 1 along the live path. */
  number: number
  entries: Entry[]
}

export type Entry = Prompt | Reply | Action | Handoff

interface EntryBase {
  /** The host's id for the message: unique in its session, and the same on every read. */
  id?: string
  /** Milliseconds since the epoch. */
  time?: number
  text: string
}

/** Words that the person gave. */
export interface Prompt extends EntryBase {
  kind: 'prompt'
  /**
   * `typed`, `command` (a slash command with its arguments) and `plan` (the agent's plan, sent back by the host
   * on approval) start a turn. `mid-turn`, `answer` and `refusal` (the reason for refusing a tool) join one.
   */
  via: 'typed' | 'command' | 'plan' | 'mid-turn' | 'answer' | 'refusal'
  /** The agent's question, for an answer. */
  question?: string
}

/** Assistant text that the person saw. Never reasoning. */
export interface Reply extends EntryBase {
  kind: 'reply'
}

/** A tool call. Its `text` is a one-line record, such as `Bash: npm test`. */
export interface Action extends EntryBase {
  kind: 'action'
  verb: 'edit' | 'read' | 'run' | 'search' | 'todo' | 'delegate' | 'other'
  /** `refused` is the person's or a policy's no; `pending` has no result in the log. */
  outcome: 'ok' | 'failed' | 'refused' | 'pending'
  /** Files read by a `read`, or changed by an `edit` or a `run`, as the log spells them. */
  paths?: string[]
  /** The shell command of a `run`, or of a `read` or `search` that was done in the shell. Cut when very long. */
  command?: string
  /** The few output lines that matter: the error of a failure, or the commit that git made. Never stored. */
  excerpt?: string
  /** The person ran it, as with `!` in Claude Code. */
  isTyped?: boolean
  /** The whole list after a `todo`. */
  todos?: Todo[]
}

export interface Todo {
  text: string
  status: 'pending' | 'in_progress' | 'completed'
}

/** A digest or merge summary of Offshoot's that came back in a log, from its opening to its closing marker. */
export interface Handoff extends EntryBase {
  kind: 'handoff'
  form: 'digest' | 'summary'
  /** The id of the fork or merge, from the closing marker. */
  markerId?: string
}
