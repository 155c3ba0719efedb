// Stand-ins for Codex's successful tool output, reasoning, counters, turn settings and twin messages.
import { type Json, object, parseJson } from '../json.ts'
import { headOf, isOneRecord, needle, stringAfter, UNUSED } from '../skim.ts'
import type { CodexCalls } from './codex-calls.ts'

const RECORD_START = needle('{"times')
const HANDOFF = needle('OFFSHOOT')
const SUCCESS = needle('"exit_code":0,')
const OUTPUT = needle(',"aggregated_output":')
const MODEL = needle('"model":"')
const SANDBOX = needle('"sandbox_policy":{"type":"')

const ENVELOPE = /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/
const UNUSED_TYPE = /^(?:token_|compacted|world_state|additional_tools|web_search_end|mcp_tool_call_end)|reasoning/
const TOOL = /"name":"(\w+)"/
const CALL_ID = /"call_id":"([\w-]+)"/
const CLEAN_EXIT = /"output":"(?:Chunk ID: \w+\\nWall time: [\d.]+ seconds\\nProcess exited with code|Exit code:) 0\\n/
const TASK_COMPLETE = { type: 'event_msg', payload: { type: 'task_complete' } }

/** What the reader knows so far. */
export interface CodexProgress {
  calls: CodexCalls
  /** Messages are read from events, so their twins among the response items are unused. */
  hasEvents: boolean
  hasFolder: boolean
}

export function skimCodex(line: Buffer, progress: CodexProgress): Json | undefined {
  const record = standIn(line, progress)
  return record && isOneRecord(line, RECORD_START, 1) ? record : undefined
}

function standIn(line: Buffer, { calls, hasEvents, hasFolder }: CodexProgress): Json | undefined {
  const head = headOf(line)
  const envelope = ENVELOPE.exec(head)
  const type = envelope?.[2] ?? envelope?.[1] ?? ''
  switch (type) {
    case 'function_call':
    case 'custom_tool_call':
      return calls.isItemised(TOOL.exec(head)?.[1] ?? '') ? UNUSED : undefined
    case 'function_call_output':
    case 'custom_tool_call_output':
    case 'exec_command_end':
    case 'patch_apply_end':
      return ending(type, line, head, calls)
    case 'message':
      return hasEvents && !line.includes(HANDOFF) ? UNUSED : undefined
    case 'item_completed':
      if (head.includes('"item":{"type":"CommandExecution"')) return execution(line)
      return head.includes('"item":{"type":"Reasoning"') ? UNUSED : undefined
    case 'task_complete':
      return TASK_COMPLETE
    case 'turn_context':
      return hasFolder ? settings(line) : undefined
    default:
      return UNUSED_TYPE.test(type) ? UNUSED : undefined
  }
}

function ending(type: string, line: Buffer, head: string, calls: CodexCalls): Json | undefined {
  const callId = CALL_ID.exec(head)?.[1]
  if (!callId) return undefined
  const call = calls.answeredBy(callId)
  if (type === 'patch_apply_end') return call ? UNUSED : undefined
  if (!call) return UNUSED
  if (call.needsOutput) return undefined
  const succeeded = type === 'exec_command_end' ? line.lastIndexOf(SUCCESS) > 0 : CLEAN_EXIT.test(head)
  return succeeded
    ? { type: 'event_msg', payload: { type: 'exec_command_end', call_id: callId, exit_code: 0 } }
    : undefined
}

/** A command that succeeded, parsed up to its output. That is parsed only if it is asked for. */
function execution(line: Buffer): Json | undefined {
  const outputAt = line.indexOf(OUTPUT)
  if (outputAt < 0 || line.lastIndexOf(SUCCESS) < outputAt) return undefined
  const start = object(parseJson(`${line.toString('utf8', 0, outputAt)}}}}`))
  const { type, id, command, cwd } = itemOf(start)
  if (!command || !cwd) return undefined
  const item = {
    type,
    id,
    command,
    cwd,
    exit_code: 0,
    get aggregated_output(): unknown {
      return itemOf(parseJson(line.toString())).aggregated_output
    },
  }
  return { type: 'event_msg', timestamp: start.timestamp, payload: { type: 'item_completed', item } }
}

function itemOf(record: unknown): Json {
  return object(object(object(record).payload).item)
}

/** Each turn repeats the instructions and permissions, around the two fields that are read. */
function settings(line: Buffer): Json {
  const payload = { model: stringAfter(line, MODEL), sandbox_policy: { type: stringAfter(line, SANDBOX) } }
  return { type: 'turn_context', payload }
}
