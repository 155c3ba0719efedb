// pi: a header, then entries that are linked by `id` and `parentId` from version 2 on.
import { basename, join } from 'node:path'
import { exited, type Result } from '../action.ts'
import type { Conversation } from '../conversation.ts'
import { type HostFormat, hostFolder, type Log, pathsBelow } from '../format.ts'
import { blocksOf, type Json, number, object, string, textOf } from '../json.ts'
import { headOf, isOneRecord, needle, stringAt } from '../skim.ts'

const RESULT = /^(\{"type":"message","id":")\w+","parentId":"(\w+)",[^{]*\{"role":"toolResult","toolCallId":"([^"\\]+)"/
const SUCCESS = /"isError":false,"timestamp":\d+\}\}\s*$/
/** The end of `"parentId":"`. */
const RECORD_START = needle('Id":"')

export const pi: HostFormat = {
  host: 'pi',
  recognises: record =>
    (record.type === 'session' && 'timestamp' in record) ||
    (record.type === 'message' && 'role' in object(record.message)),
  reader: conversation => ({
    read: record => readEntry(conversation, record),
    skim: line => skim(conversation, line),
  }),
  logs,
}

function logs(): Log[] {
  const own = pathsBelow(join(hostFolder('PI_CODING_AGENT_DIR', '.pi/agent'), 'sessions'), 2)
  const moved = process.env.PI_CODING_AGENT_SESSION_DIR ? pathsBelow(hostFolder('PI_CODING_AGENT_SESSION_DIR', '')) : []
  return [...own, ...moved]
    .filter(path => path.endsWith('.jsonl'))
    .map(path => ({ id: basename(path, '.jsonl').replace(/^[^_]*_/, ''), path }))
}

function skim(conversation: Conversation, line: Buffer): Json | undefined {
  const [start = '', beforeId, parentId, toolCallId] = RESULT.exec(headOf(line)) ?? []
  if (!beforeId || !toolCallId || conversation.pendingCall(toolCallId)?.needsOutput !== false) return undefined
  if (!SUCCESS.test(line.toString('latin1', line.length - 60)) || !isOneRecord(line, RECORD_START, start.length))
    return undefined
  return { type: 'message', id: stringAt(line, beforeId.length), parentId, message: { role: 'toolResult', toolCallId } }
}

function readEntry(conversation: Conversation, record: Json): void {
  const { facts } = conversation
  const id = string(record.id)
  if (record.type === 'session') {
    facts.id ??= id
    facts.cwd ??= string(record.cwd)
    return
  }
  const parent = record.parentId === null ? null : string(record.parentId) || undefined
  conversation.lineage.add({ id, parent, begins: true }, conversation.size)
  conversation.startMessage(id, record.timestamp)
  if (record.type === 'session_info') facts.title = string(record.name)
  if (record.type === 'custom_message') conversation.injected(textOf(record.content))
  if (record.type === 'message') readMessage(conversation, object(record.message))
}

function readMessage(conversation: Conversation, message: Json): void {
  switch (message.role) {
    case 'user':
      readPrompt(conversation, textOf(message.content))
      break
    case 'assistant':
      conversation.facts.model = string(message.model) || conversation.facts.model
      for (const block of blocksOf(message.content)) {
        if (block.type === 'text') conversation.reply(string(block.text))
        if (block.type === 'toolCall') conversation.call(string(block.id), string(block.name), object(block.arguments))
      }
      break
    case 'toolResult':
      conversation.result(string(message.toolCallId), resultOf(message))
      break
    case 'bashExecution':
      // A `!!` command is one that the person kept from the model.
      if (message.excludeFromContext) break
      conversation.typedCommand('!', 'bash', message)
      conversation.result('!', exited(number(message.exitCode), string(message.output)))
  }
}

/** A skill's whole text is put before the words that the person typed after its command. */
function readPrompt(conversation: Conversation, text: string): void {
  const skill = /^<skill name="([^"]+)"/.exec(text)?.[1]
  const end = text.lastIndexOf('</skill>')
  if (skill && end >= 0) conversation.prompt(`/skill:${skill} ${text.slice(end + '</skill>'.length).trim()}`, 'command')
  else conversation.prompt(text, 'typed')
}

function resultOf(message: Json): Result {
  const output = textOf(message.content)
  if (!message.isError) return { output, status: 'ok' }
  const ending = output.slice(-60)
  if (/(?:Command|Operation) aborted$|Skipped due to queued user message\.$/.test(ending))
    return { output, status: 'refused' }
  return exited(Number(/exited with code (\d+)$/.exec(ending)?.[1] ?? -1), output)
}
