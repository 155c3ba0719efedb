// Codex's tool calls. In response items a failure shows only in the output's text, and sometimes on a later call.
import { unescape as decodePercents } from 'node:querystring'
import { type Call, exited, type Result } from '../action.ts'
import type { Conversation } from '../conversation.ts'
import { argumentsOf, type Json, list, object, objects, parseJson, string, textOf } from '../json.ts'

/** Calls that newer versions also log as completed items, with their exit codes. */
const ITEMISED_TOOL = /^(?:exec_command|shell|shell_command|apply_patch|mcp__.*)$/
const STILL_RUNNING = /^(?:Process running with session|Script running with cell) ID (\w+)/m
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)/m
const REFUSAL = /^(?:aborted by user|(?:exec command|patch) rejected|exec_command failed.{0,2000}?Rejected\()/
const FAILURE = /^(?:apply_patch verification failed|exec_command failed|Script failed|failed |execution error)/
/** A command or a step of a plan, as a string literal in the JavaScript that the `exec` tool takes. */
const SCRIPT_FIELD = /\b(cmd|step|status)"?: ?("[^"\\\n]*(?:\\.[^"\\\n]*){0,5000}"|'[^'\n]*'|`[^`]*`)/g

export class CodexCalls {
  areItemised = false
  /** The call that started each process or script that is still running. */
  private readonly running = new Map<string, string>()
  /** For a call that only waits on another, that other. */
  private readonly polls = new Map<string, string>()

  constructor(private readonly conversation: Conversation) {}

  /** The call, still without a result, that an output with this id is about. */
  answeredBy(callId: string): Call | undefined {
    return this.conversation.pendingCall(this.polls.get(callId) ?? callId)
  }

  isItemised(tool: string): boolean {
    return this.areItemised && ITEMISED_TOOL.test(tool)
  }

  readResponseItem(item: Json): void {
    const callId = string(item.call_id)
    const namespace = string(item.namespace)
    const tool = namespace.startsWith('mcp__') ? `${namespace}__${string(item.name)}` : string(item.name)
    if (string(item.type).endsWith('_call_output')) this.readOutput(callId, textOf(item.output))
    else if (this.isItemised(tool)) return
    else if (item.type === 'function_call') this.readCall(callId, tool, argumentsOf(item.arguments))
    else if (item.type === 'local_shell_call') this.readCall(callId, 'shell', object(item.action))
    else if (item.type === 'custom_tool_call' && tool === 'exec') this.readScript(callId, string(item.input))
    else if (item.type === 'custom_tool_call') this.readCall(callId, tool, item)
    else if (item.type === 'web_search_call')
      this.complete('web_search', object(item.action), { output: '', status: 'ok' })
  }

  readEvent(event: Json): void {
    const callId = string(event.call_id)
    if (event.type === 'exec_command_end') this.conversation.result(this.takeOrigin(callId), resultOfItem(event))
    // A patch that a script applied has no call of its own.
    if (event.type === 'patch_apply_end' && !this.areItemised && !this.conversation.pendingCall(callId)) {
      if (callId.startsWith('exec-')) this.readChange(event)
    }
  }

  readItem(item: Json): void {
    if (!this.areItemised) return
    if (item.type === 'CommandExecution') this.readExecution(item)
    if (item.type === 'FileChange') this.readChange(item)
    if (item.type === 'McpToolCall') {
      this.complete(`mcp__${string(item.server)}__${string(item.tool)}`, object(item.arguments), resultOfItem(item))
    }
  }

  /** The call that an answer is about. Some providers use an id again, so a poll is answered only once. */
  private takeOrigin(answeredId: string): string {
    const callId = this.polls.get(answeredId) ?? answeredId
    this.polls.delete(answeredId)
    return callId
  }

  /** The output is looked at only if it matters, since a skimmed item has to parse it then. */
  private readExecution(item: Json): void {
    const { conversation } = this
    conversation.call('item', 'shell', item, folderOf(item.cwd))
    const isQuiet = item.exit_code === 0 && !conversation.pendingCall('item')?.needsOutput
    conversation.result('item', isQuiet ? exited(0, '') : resultOfItem(item))
  }

  private readChange(change: Json): void {
    const paths = Object.entries(object(change.changes)).flatMap(([path, file]) => [path, object(file).move_path])
    this.complete('apply_patch', { paths: paths.filter(Boolean) }, resultOfItem(change))
  }

  private readCall(callId: string, tool: string, input: Json): void {
    if (tool === 'write_stdin' || tool === 'wait') {
      const waitedOn = input.session_id ?? input.cell_id
      const started = this.running.get(typeof waitedOn === 'number' ? String(waitedOn) : string(waitedOn))
      if (started) this.polls.set(callId, started)
    } else if (tool !== 'wait_agent') this.conversation.call(callId, tool, input, string(input.workdir))
  }

  private readScript(callId: string, script: string): void {
    const fields = [...script.matchAll(SCRIPT_FIELD)]
    const values = (name: string): string[] =>
      fields
        .filter(field => field[1] === name)
        .map(([, , literal = '']) => string(parseJson(literal)) || literal.slice(1, -1))
    if (script.includes('tools.update_plan(')) {
      const statuses = values('status')
      const plan = values('step').map((step, index) => ({ step, status: statuses[index] }))
      this.complete('update_plan', { plan }, { output: '', status: 'ok' })
    }
    const commands = !this.areItemised && script.includes('tools.exec_command(') ? values('cmd') : []
    if (commands.length > 0) this.conversation.call(callId, 'exec_command', { cmd: commands.join('\n') })
  }

  private readOutput(answeredId: string, output: string): void {
    const { conversation } = this
    const callId = this.takeOrigin(answeredId)
    const call = conversation.pendingCall(callId)
    if (!call) return
    const bodyStart = output.search(/^Output:$/m)
    const header = output.slice(0, Math.max(0, bodyStart))
    const runningId = STILL_RUNNING.exec(header)?.[1]
    if (runningId) {
      this.running.set(runningId, callId)
      return
    }
    conversation.result(
      callId,
      resultOfText(header, bodyStart < 0 ? output : output.slice(bodyStart + 'Output:\n'.length)),
    )
    for (const { id, question } of objects(call.input?.questions)) {
      const { answers } = object(object(argumentsOf(output).answers)[string(id)])
      conversation.prompt(list(answers).map(string).join('; '), 'answer', string(question))
    }
  }

  private complete(tool: string, input: Json, result: Result): void {
    this.conversation.call('item', tool, input)
    this.conversation.result('item', result)
  }
}

function resultOfItem(item: Json): Result {
  const output = string(item.aggregated_output) || string(item.stderr) || string(object(item.error).message)
  if (item.status === 'declined') return { output, status: 'refused' }
  if (typeof item.exit_code === 'number') return exited(item.exit_code, output)
  return { output, status: item.status === 'failed' || item.success === false ? 'failed' : 'ok' }
}

function resultOfText(header: string, output: string): Result {
  const exitCode = EXIT_CODE.exec(header)?.[1]
  if (exitCode) return exited(Number(exitCode), output)
  if (REFUSAL.test(header || output)) return { output, status: 'refused' }
  if (FAILURE.test(header || output)) return { output: sandboxMessage(output) ?? output, status: 'failed' }
  const wrapped = /^\s*\{/.test(output) ? argumentsOf(output) : {}
  const code = wrapped.exit_code ?? object(wrapped.metadata).exit_code
  return typeof code === 'number' ? exited(code, string(wrapped.output)) : { output, status: 'unknown' }
}

/** What a command printed before the sandbox stopped it, which Codex logs inside a dump of its own error. */
function sandboxMessage(output: string): string | undefined {
  const [, message] =
    /(?:SandboxDenied \{ message|stderr: StreamOutput \{ text): \\?"(.{1,2000}?)\\?", \w+: /.exec(
      output.slice(0, 8000),
    ) ?? []
  return message?.replace(/\\{1,2}n/g, '\n')
}

/** Newer versions give a folder as a `file:` URL. */
function folderOf(value: unknown): string {
  const folder = string(value)
  return folder.startsWith('file://') ? decodePercents(folder.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '')) : folder
}
