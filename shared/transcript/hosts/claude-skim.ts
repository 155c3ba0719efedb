// Stand-ins for Claude Code's successful tool results, reasoning, attachments and progress.
import type { Conversation } from '../conversation.ts'
import type { Json } from '../json.ts'
import { headOf, isOneRecord, needle, stringAt, UNUSED } from '../skim.ts'

/** The end of `"parentUuid":`, with which a record opens. */
const RECORD_START = needle('Uuid":')
const RECORD_START_END = '{"parentUuid":'.length
const UUID = needle('"uuid":"')
const MESSAGE_END = needle('},"uuid')
const ANOTHER_RESULT = needle('_use_id')
const ANOTHER_BLOCK = needle('},{"typ')

const BOOKKEEPING = /^\{"type":"(?:file-history-|api-request)/
const OPENING = /^\{"parentUuid":"([\w-]+)","isSidechain":false,[^{]*/
const RESULT =
  /(?<="message":)\{"role":"user","content":\[\{(?:"type":"tool_result","tool_use_id":"([\w-]+)"|"tool_use_id":"([\w-]+)","type":"tool_result"),"content"/
const THINKING = /(?<="message":)\{(?:"model":"[^"]*",)?"id":"(\w+)",[^{]*\{"type":"thinking"/
const ATTACHMENT = /(?<="attachment":)\{"type":"(?!queued_command|hook_additional_context)/
const PROGRESS = /(?<="type":"progress","data":)\{/
/** What follows the opening. It may be nothing, so that the opening is never tried again shorter. */
const SKIMMABLE = new RegExp(
  `${OPENING.source}(${RESULT.source}|${THINKING.source}|(${ATTACHMENT.source})|${PROGRESS.source})?`,
)
const SUCCESS_ENDING = /(?:["\]]|"is_error":false)\}\]\},"uuid":"$/

export function skimClaude(line: Buffer, conversation: Conversation): Json | undefined {
  const head = headOf(line)
  const match = SKIMMABLE.exec(head)
  if (!match) return BOOKKEEPING.test(head) && isOneRecord(line, RECORD_START, 0) ? UNUSED : undefined
  const { 0: start, 1: parentUuid, 2: known, 3: callId = match[4], 5: responseId, 6: attachment } = match
  if (!known || !isOneRecord(line, RECORD_START, RECORD_START_END)) return undefined
  if (callId) {
    const uuid = conversation.pendingCall(callId)?.needsOutput ? undefined : uuidOfSuccess(line, start.length)
    const message = { content: [{ type: 'tool_result', tool_use_id: callId }] }
    return uuid ? { type: 'user', parentUuid, uuid, message } : undefined
  }
  // The record's own id comes after any that it holds.
  const uuidAt = line.lastIndexOf(UUID)
  if (uuidAt < 0 || (responseId && line.includes(ANOTHER_BLOCK))) return undefined
  const type = responseId ? 'assistant' : attachment ? 'attachment' : 'progress'
  return { type, parentUuid, uuid: stringAt(line, uuidAt + UUID.length), message: { id: responseId } }
}

/** The id of a record that holds one result, if that is not an error. Its output starts at `from`. */
function uuidOfSuccess(line: Buffer, from: number): string | undefined {
  const end = line.indexOf(MESSAGE_END, from)
  if (end < 0 || line.subarray(from, end).includes(ANOTHER_RESULT)) return undefined
  const uuidAt = end + '},"uuid":"'.length
  return SUCCESS_ENDING.test(line.toString('latin1', uuidAt - 30, uuidAt)) ? stringAt(line, uuidAt) : undefined
}
