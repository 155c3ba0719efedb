// Codex logs a conversation twice: as the `response_item`s that the model saw, which mix in injected text, and as the
// `event_msg`s that the person saw. Newer versions wrap each event as a completed item, tool calls included.
import type { Conversation } from '../conversation.ts'
import type { HostFormat, RecordReader, Source } from '../format.ts'
import { type Json, number, object, string, textOf, textsOf } from '../json.ts'
import { inside, without } from '../markup.ts'
import { CodexCalls } from './codex-calls.ts'
import { codexLogs, findSegment } from './codex-logs.ts'
import { skimCodex } from './codex-skim.ts'

const RECORD_TYPES = new Set(['session_meta', 'response_item', 'event_msg', 'turn_context'])
const INJECTED =
  /^\s*(?:<\/?(?:environment_context|user_instructions|turn_aborted|recommended_plugins|subagent_notification|skill|user_shell_command|user_action|hook_prompt|goal_context|heartbeat|image)\b|# AGENTS\.md instructions)/
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m
/** Markup that the Codex app turns into buttons and panels. */
const REPLY_MARKUP = /^::[a-z-]+\{.*$|<\/?proposed_plan>/gm

export const codex: HostFormat = {
  host: 'codex',
  recognises: record =>
    (RECORD_TYPES.has(string(record.type)) && 'payload' in record) || isBareHeader(record) || 'record_type' in record,
  reader: (conversation, source) => new CodexReader(conversation, source),
  logs: codexLogs,
}

/** The first versions wrote a header and response items with no envelope around them. */
function isBareHeader(record: Json): boolean {
  return !('type' in record) && 'id' in record && 'timestamp' in record && 'instructions' in record
}

function isInjected(text: string): boolean {
  return INJECTED.test(text) && (text.startsWith('#') || text.trimEnd().endsWith('>'))
}

class CodexReader implements RecordReader {
  private readonly calls: CodexCalls
  private readonly ids = new Set<string>()
  /** Where each of the person's messages starts, for rolling back. */
  private readonly promptPositions: number[] = []
  private phase: 'idle' | 'started' | 'prompted' = 'idle'
  private hasEvents = false
  private last = { channel: '', text: '' }
  private time: unknown

  constructor(
    private readonly conversation: Conversation,
    private readonly source: Source,
  ) {
    this.calls = new CodexCalls(conversation)
  }

  skim(line: Buffer): Json | undefined {
    return skimCodex(line, {
      calls: this.calls,
      hasEvents: this.hasEvents,
      hasFolder: Boolean(this.conversation.facts.cwd),
    })
  }

  read(record: Json): void {
    const payload = object(record.payload)
    this.time = record.timestamp
    if (record.type === 'event_msg') this.readEvent(payload)
    else if (record.type === 'response_item') this.readResponseItem(payload)
    else if (record.type === 'session_meta') this.readHeader(payload)
    else if (record.type === 'turn_context') this.readContext(payload)
    else if (isBareHeader(record)) this.readHeader(record)
    else if (record.type && !record.payload) this.readResponseItem(record)
  }

  private readHeader(header: Json): void {
    const { facts, missingLogs } = this.conversation
    facts.id ??= string(header.id)
    facts.cwd ||= string(header.cwd)
    facts.isSubagent ??= 'subagent' in object(header.source)
    facts.gitBranch ||= string(object(header.git).branch)
    // A rewind or a fork starts a new file that points into the one before it.
    const base = object(header.history_base)
    const baseId = string(base.thread_id)
    if (!baseId) return
    const path = this.source.include && findSegment(baseId, this.source.path)
    if (path) this.source.include?.(path, Math.max(0, number(base.end_byte_offset)))
    else missingLogs.push(baseId)
    this.phase = 'idle'
  }

  private readContext(context: Json): void {
    const { facts } = this.conversation
    facts.cwd ||= string(context.cwd)
    facts.model = string(context.model)
    facts.permissionMode = string(object(context.sandbox_policy).type)
  }

  private readEvent(event: Json): void {
    const { conversation } = this
    this.startMessage(event.type === 'patch_apply_end' ? event.call_id : '')
    switch (event.type) {
      case 'task_started':
      case 'turn_started':
        this.phase = 'started'
        break
      case 'task_complete':
      case 'turn_complete':
      case 'turn_aborted':
        this.phase = 'idle'
        break
      case 'user_message':
        this.prompt('event', string(event.message))
        break
      case 'agent_message':
        this.reply('event', string(event.message))
        break
      case 'item_completed':
        this.readItem(object(event.item))
        break
      case 'thread_name_updated':
        conversation.facts.title = string(event.thread_name)
        break
      case 'thread_rolled_back': {
        const turns = number(event.num_turns)
        const [from] = turns > 0 ? this.promptPositions.splice(-turns) : []
        if (from !== undefined) conversation.withdraw([from, conversation.size])
        break
      }
      default:
        this.calls.readEvent(event)
    }
  }

  private readItem(item: Json): void {
    this.startMessage(item.id)
    if (item.type === 'UserMessage') {
      this.calls.areItemised = true
      this.prompt('item', textOf(item.content))
    } else if (item.type === 'AgentMessage' || item.type === 'Plan') {
      this.reply('item', string(item.text) || textOf(item.content))
    } else this.calls.readItem(item)
  }

  private readResponseItem(item: Json): void {
    if (item.type !== 'message') {
      this.startMessage(string(item.type).endsWith('_call') ? item.call_id : '')
      this.calls.readResponseItem(item)
      return
    }
    this.startMessage('')
    const texts = textsOf(item.content)
    if (item.role === 'developer') for (const text of texts) this.conversation.injected(text)
    if (this.hasEvents) return
    if (item.role === 'user') this.conversation.facts.cwd ||= inside(texts[0] ?? '', 'cwd')
    if (item.role === 'assistant') this.reply('response', texts.join('\n'))
    if (item.role === 'user' && this.phase === 'idle') {
      this.prompt('response', texts.filter(text => !isInjected(text)).join('\n'))
    }
  }

  private prompt(channel: string, message: string): void {
    if (message === '' || isInjected(message) || this.isTwin(channel, message)) return
    const heading = REQUEST_HEADING.exec(message)
    const request = heading ? message.slice(heading.index + heading[0].length) : message
    const text = request.startsWith('<codex_delegation>') ? (inside(request, 'input') ?? '') : request
    const via = text.startsWith('PLEASE IMPLEMENT THIS PLAN') ? 'plan' : 'typed'
    this.promptPositions.push(this.conversation.size)
    this.conversation.prompt(text, this.phase === 'prompted' ? 'mid-turn' : via)
    if (this.phase === 'started') this.phase = 'prompted'
  }

  private reply(channel: string, message: string): void {
    const text = without(message, ['oai-mem-citation']).replace(REPLY_MARKUP, '').trim()
    if (!this.isTwin(channel, text)) this.conversation.reply(text)
  }

  /** Whether this is the last message again, in another of the forms that the host logs. */
  private isTwin(channel: string, text: string): boolean {
    if (channel !== 'response') this.hasEvents = true
    if (this.last.text === text && this.last.channel !== channel) return true
    this.last = { channel, text }
    return false
  }

  /** Ids come from the model's provider, and some providers repeat them. */
  private startMessage(value: unknown): void {
    const id = string(value)
    const isNew = id !== '' && !this.ids.has(id)
    if (isNew) this.ids.add(id)
    this.conversation.startMessage(isNew ? id : '', this.time)
  }
}
