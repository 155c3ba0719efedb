// DeepSeek Harness, formats 0 to 4: a header, then events of the form `{type, seq, time, data}`.
import { basename, join } from 'node:path'
import { exited, type Result } from '../action.ts'
import { Conversation } from '../conversation.ts'
import { type HostFormat, hostFolder, type Log, pathsBelow, type RecordReader } from '../format.ts'
import { argumentsOf, blocksOf, type Json, list, number, object, objects, string, textOf } from '../json.ts'
import { headOf, isOneRecord, needle, UNUSED } from '../skim.ts'
import type { Transcript } from '../turn.ts'

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/
const EVENT_TYPE = /^\{"type":"([\w/-]+)"/
/** Streamed pieces of messages, copies of prompts, and the system prompt: most of a log's bytes. */
const UNUSED_EVENT = /chunks?$|^(?:request\/header|agent\/inbox|step\/|system\/)/
const CALL_ID = /"(?:callId|toolCallId)":"([\w-]+)"/
const DATA = needle('data":')
const NO_ERROR = needle('],"isError":false')
/** A command that fails is no error to the host: only the last line of its output tells. */
const FAILED_ENDING = /\[(?:exit code: (-?\d+)|timed out after \d+ms|killed by signal: \w+)\]/
const REFUSAL = /^Error: (?:the user (?:rejected|chose|dismissed)|\[sandbox: |tool call aborted)/i

export const dsh: HostFormat = {
  host: 'dsh',
  recognises: record =>
    record.type === 'session' ? !('timestamp' in record) : /^(?:user|assistant)\/message$/.test(string(record.type)),
  reader: conversation => new DshReader(conversation),
  logs,
}

/** Reads a session that the host has handed over in memory. */
export function readDshEvents(header: unknown, events: Iterable<unknown>): Transcript {
  const conversation = new Conversation()
  const reader = new DshReader(conversation)
  reader.read({ ...object(header), type: 'session' })
  for (const event of events) reader.read(object(event))
  return conversation.transcript({ host: 'dsh', id: conversation.facts.id ?? '' })
}

/** A migration leaves the older formats beside the newest. */
function logs(): Log[] {
  const formatOf = (path: string): number => Number(LOG_NAME.exec(basename(path))?.[1] ?? 0)
  return pathsBelow(join(hostFolder('DSH_HOME', '.dsh'), 'sessions'), 2).flatMap(folder => {
    const paths = pathsBelow(folder).filter(path => LOG_NAME.test(basename(path)))
    const path = paths.sort((a, b) => formatOf(a) - formatOf(b)).at(-1)
    return path ? [{ id: basename(folder), path }] : []
  })
}

class DshReader implements RecordReader {
  private phase: 'idle' | 'started' | 'working' = 'idle'
  /** Calls that the last assistant message held. Each is logged again as a `tool/call`. */
  private readonly announced = new Set<string>()

  constructor(private readonly conversation: Conversation) {}

  skim(line: Buffer): Json | undefined {
    const head = headOf(line)
    const standIn = this.standIn(line, head, EVENT_TYPE.exec(head)?.[1] ?? '')
    return standIn && isOneRecord(line, DATA, head.indexOf('data":') + 1) ? standIn : undefined
  }

  private standIn(line: Buffer, head: string, type: string): Json | undefined {
    if (UNUSED_EVENT.test(type)) return UNUSED
    const callId = CALL_ID.exec(head)?.[1]
    if (!callId) return undefined
    if (type === 'tool/call') return this.announced.has(callId) ? UNUSED : undefined
    if (type !== 'tool/result' || this.conversation.pendingCall(callId)?.needsOutput) return undefined
    const end = line.indexOf(NO_ERROR)
    if (end < 0 || FAILED_ENDING.test(line.toString('latin1', Math.max(0, end - 80), end))) return undefined
    return { type, data: { callId } }
  }

  read(event: Json): void {
    const { facts } = this.conversation
    const data = object(event.data)
    switch (event.type) {
      case 'session':
        facts.id ??= string(event.id)
        facts.cwd ??= string(event.cwd)
        facts.isSubagent = event.origin === 'subagent' || number(event.delegationDepth) > 0
        break
      case 'session/title':
        facts.title = string(data.title)
        break
      case 'request/context':
        facts.model = string(data.model)
        break
      case 'permission/preset':
      case 'sandbox/mode':
        facts.permissionMode = string(data.preset ?? data.mode)
        break
      case 'turn/start':
      case 'turn/end':
        this.phase = event.type === 'turn/start' ? 'started' : 'idle'
        break
      case 'command/run':
        this.readCommand(data, event.time)
        break
      case 'user/message':
        // A message that replaces others is a compaction's summary of them.
        if (object(event.surfaceOp).op !== 'replace') this.readUser(data, event.time)
        break
      case 'assistant/message':
        this.readAssistant(object(data.message ?? data), event.time)
        break
      case 'tool/call':
        if (!this.announced.has(string(data.callId))) this.call(string(data.callId), data)
        break
      case 'tool/result':
        this.readResult(data)
        break
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch':
        // The list has just been logged as a `todo/write`.
        if (data.name === 'todo_write') break
        this.call('dispatch', data)
        this.settle('dispatch', data)
        break
      case 'todo/write':
        this.readTodos(data)
    }
  }

  /** A `todo_write` call that is waiting for its result already holds the list. */
  private readTodos(data: Json): void {
    if ([...this.announced].some(id => this.conversation.pendingCall(id)?.action.verb === 'todo')) return
    this.conversation.call('todos', 'todo_write', data)
    this.conversation.result('todos', { output: '', status: 'ok' })
  }

  /** Other commands either never reach the model or are followed by a message with the same words. */
  private readCommand(data: Json, time: unknown): void {
    const words = string(data.args).trim()
    if (data.name !== 'goal' || /^(?:|pause|resume|clear)$/.test(words)) return
    this.conversation.startMessage(string(data.commandId), time)
    this.conversation.prompt(`/goal ${words}`, 'command')
  }

  private readUser(message: Json, time: unknown): void {
    const { kind, plugin } = object(message.source)
    const isOwn = [kind, plugin].some(name => string(name).includes('offshoot'))
    const text = textOf(message.content)
    this.conversation.startMessage(string(message.id), time)
    if (kind === 'user') this.conversation.prompt(text, this.phase === 'working' ? 'mid-turn' : 'typed')
    else if (isOwn) this.conversation.injected(text)
  }

  private readAssistant(message: Json, time: unknown): void {
    if (this.phase === 'started') this.phase = 'working'
    this.conversation.startMessage(string(message.id), time)
    this.announced.clear()
    for (const block of blocksOf(message.content)) {
      if (block.type === 'text') this.conversation.reply(string(block.text))
      if (block.type === 'tool-call') this.call(string(block.id), block)
    }
  }

  private call(callId: string, call: Json): void {
    const input = argumentsOf(call.arguments)
    this.announced.add(callId)
    this.conversation.call(callId, string(call.name), input, string(input.workdir))
  }

  /** Up to format 3 a result is a block inside its message. From format 4 on it is the message itself. */
  private readResult(data: Json): void {
    const message = object(data.message ?? data)
    const result = objects(message.content).find(block => block.type === 'tool-result') ?? message
    this.settle(string(result.toolCallId ?? object(message.source).callId ?? data.callId), result)
  }

  private settle(callId: string, result: Json): void {
    const call = this.conversation.pendingCall(callId)
    if (!call) return
    const output = textOf(result.content)
    this.conversation.result(callId, resultOf(output, result.isError === true, call.shell !== undefined))
    const questions = objects(call.input?.questions)
    for (const answer of questions.length > 0 ? objects(argumentsOf(output).answers) : []) {
      const question = questions.find(asked => asked.id === answer.id)?.question
      const words = [...list(answer.selected), answer.custom].map(string).filter(Boolean)
      this.conversation.prompt(words.join('; '), 'answer', string(question))
    }
  }
}

function resultOf(output: string, isError: boolean, isCommand: boolean): Result {
  if (isError) return { output, status: REFUSAL.test(output) ? 'refused' : 'failed' }
  const ending = isCommand && FAILED_ENDING.exec(output.slice(-40))
  return ending ? exited(Number(ending[1] ?? -1), output) : { output, status: 'ok' }
}
