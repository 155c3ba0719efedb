// Turns any host's tool call, and later its result, into an Action.
import { clip, oneLine } from '../base/text.ts'
import { errorExcerpt, milestoneExcerpt, reportsFailure } from './excerpt.ts'
import { type Json, list, string } from './json.ts'
import { isOwnTool } from './own.ts'
import { patchedPaths } from './patch.ts'
import { detached, redact, redactedStart } from './redaction.ts'
import { type ShellEffects, shellEffects } from './shell-effects.ts'
import type { Action } from './turn.ts'

const MAX_RECORD_CHARS = 200
const MAX_COMMAND_CHARS = 1000
const TOOL_NAME = /^[\w.:-]+$/

/** Tool names in lower case and without underscores, which is all that tells many hosts' tools apart. */
const TOOLS: Record<Exclude<Action['verb'], 'other'>, string> = {
  edit: 'edit multiedit write notebookedit applypatch strreplaceeditor strreplacebasededittool',
  read: 'read notebookread viewimage readimage',
  run: 'bash pwsh powershell shell shellcommand execcommand localshell',
  search: 'grep glob find ls websearch webfetch',
  todo: 'todowrite updateplan taskcreate taskupdate',
  delegate: 'task agent subagent subagentfork spawnagent workflow',
}
const VERBS = new Map(
  (['edit', 'read', 'run', 'search', 'todo', 'delegate'] as const).flatMap(verb =>
    TOOLS[verb].split(' ').map(name => [name, verb] as const),
  ),
)
const QUESTION_TOOLS = new Set(['askuserquestion', 'requestuserinput'])
/** The arguments that best say what a call is about, in order. */
const SUBJECTS = 'pattern query url subject description task_name title skill name path file_path'.split(' ')

export interface Call {
  action: Action
  /** Whether a successful result says anything that is kept. If not, a reader need not parse it. */
  needsOutput: boolean
  /** The arguments, for a question or a todo, whose result means nothing without them. */
  input?: Json
  shell?: ShellEffects
  /** A plan that the call shows to the person for approval, and the entries made of it. */
  plan?: string
  planEntries?: readonly [number, number]
}

export interface Result {
  output: string
  /** `unknown` is a command that ended without its exit code being logged. */
  status: 'ok' | 'failed' | 'refused' | 'unknown'
  exitCode?: number
}

/** Returns nothing for Offshoot's own tools and commands. */
export function describeCall(name: string, input: Json, folder?: string): Call | undefined {
  if (isOwnTool(name)) return undefined
  const tool = name.toLowerCase().replaceAll('_', '')
  const verb = VERBS.get(tool) ?? 'other'
  if (verb === 'run') return describeCommand(name, input, folder)
  if (verb === 'edit' || verb === 'read') return describeFileCall(verb, name, input)
  const subject = string(input[SUBJECTS.find(key => typeof input[key] === 'string') ?? ''])
  if ((tool === 'skill' || tool === 'toolsearch') && subject.includes('offshoot')) return undefined
  const needsOutput = verb === 'todo' || QUESTION_TOOLS.has(tool)
  const plan = tool === 'exitplanmode' ? string(input.plan) : undefined
  return {
    action: newAction(verb, name, redactedStart(subject, MAX_RECORD_CHARS)),
    needsOutput,
    input: needsOutput ? input : undefined,
    plan,
  }
}

function describeFileCall(verb: 'edit' | 'read', name: string, input: Json): Call {
  const path = string(input.file_path ?? input.path ?? input.notebook_path)
  const paths = path ? [redact(path)] : Array.from(pathsOfPatch(input), each => redact(detached(each)))
  const action = newAction(input.command === 'view' ? 'read' : verb, name, paths.join(', '), paths)
  return { action, needsOutput: false }
}

function pathsOfPatch({ paths, input, patch }: Json): string[] {
  return paths ? list(paths).map(string) : patchedPaths(string(input ?? patch))
}

function describeCommand(name: string, input: Json, folder?: string): Call | undefined {
  const command = commandOf(input.command ?? input.cmd)
  const shell = shellEffects(command, folder)
  if (shell.isOwn) return undefined
  const redacted = redactedStart(command, MAX_COMMAND_CHARS)
  const paths = Array.from(shell.paths, path => redact(redacted === command ? path : detached(path)))
  const action = newAction(shell.verb, name, redacted, paths)
  action.command = redacted
  return { action, shell, needsOutput: shell.hasMilestone || (shell.isCheck && shell.hidesStatus) }
}

/** A command given as words is usually a shell and its script. */
function commandOf(value: unknown): string {
  if (typeof value === 'string') return value
  const words = list(value).map(string)
  if (words.length >= 3 && /^(?:-l?c|-command|\/c)$/i.test(words.at(-2) ?? '')) return words.at(-1) ?? ''
  return words.map(word => (/[\s;&|<>]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : word)).join(' ')
}

/** The subject and the paths are already redacted. */
function newAction(verb: Action['verb'], name: string, subject: string, paths: string[] = []): Action {
  const tool = TOOL_NAME.test(name) ? name : 'tool'
  return {
    kind: 'action',
    id: undefined,
    time: undefined,
    text: oneLine(clip(subject ? `${tool}: ${subject}` : tool, MAX_RECORD_CHARS)),
    verb,
    outcome: 'pending',
    paths: paths.length > 0 ? paths : undefined,
    command: undefined,
    excerpt: undefined,
  }
}

export function settle({ action, shell }: Call, result: Result): void {
  action.outcome = outcomeOf(result, shell)
  const milestone = shell?.hasMilestone ? milestoneExcerpt(result.output) : undefined
  const excerpt = action.outcome === 'failed' ? errorExcerpt(result.output) : milestone
  if (excerpt) action.excerpt = excerpt
  // In `sed -i … && npm test`, it is the check that failed. Otherwise it may have been the change itself.
  if (action.verb === 'run' && action.outcome === 'failed' && !shell?.isCheck) action.paths = undefined
}

function outcomeOf({ status, exitCode, output }: Result, shell?: ShellEffects): Action['outcome'] {
  if (status === 'refused') return status
  if (status === 'failed') return exitCode === 1 && shell?.answersNoWithOne ? 'ok' : status
  const isStatusHidden = status === 'unknown' || shell?.hidesStatus
  return isStatusHidden && shell?.isCheck && reportsFailure(output) ? 'failed' : 'ok'
}

/** The result of a command whose exit code is known. */
export function exited(exitCode: number, output: string): Result {
  return { output, exitCode, status: exitCode === 0 ? 'ok' : 'failed' }
}
