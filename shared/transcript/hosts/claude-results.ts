// Claude Code's tool results, which also carry the person's answers and reasons for refusing.
import { type Call, exited } from '../action.ts'
import type { Conversation } from '../conversation.ts'
import { type Json, object, objects, string, textOf } from '../json.ts'
import { without } from '../markup.ts'

const REFUSED_BY_PERSON = /^(?:The user doesn't want to|Permission for this tool use was denied)/
const NOT_RUN =
  /^(?:<tool_use_error>)?(?:\[Request interrupted|Interrupted by user|User (?:chose|rejected)|Permission (?:for this|to use)|Claude requested permissions|PreToolUse:|Sibling tool call errored|Cancelled: parallel)/
const REASON = /(?:the user said|following reason for the rejection):\s*/
/** The host's own reason, when the person would rather talk about a question than answer it. */
const CLARIFY = 'The user wants to clarify these questions.'
const DIAGNOSTIC = /\S: |\n|^<|\b(?:errors?|failed|not found|no such|cannot|denied|invalid|timed out|exit code)\b/i

export function readToolResult(conversation: Conversation, block: Json, record: Json): void {
  const callId = string(block.tool_use_id)
  const call = conversation.pendingCall(callId)
  if (!call) return
  const output = textOf(block.content)
  if (block.is_error !== true) {
    conversation.result(callId, { output, status: 'ok' })
    for (const [question, answer] of answersOf(call, output, record)) conversation.prompt(answer, 'answer', question)
    return
  }
  const reason = refusalReason(call, without(output, ['system-reminder']), record)
  if (reason === undefined && !record.toolDenialKind && !NOT_RUN.test(output)) {
    conversation.result(callId, exited(Number(/^Exit code (\d+)/.exec(output)?.[1] ?? -1), output))
    return
  }
  conversation.result(callId, { output, status: 'refused' })
  conversation.prompt(reason ?? '', 'refusal')
}

/** Empty when the person refused without a reason, and undefined when they did not refuse. */
function refusalReason({ action }: Call, output: string, record: Json): string | undefined {
  if (REFUSED_BY_PERSON.test(output)) {
    // A server can word its own error like a refusal, and must not get to speak as the person.
    const isRemote = /^(?:mcp__|Web)/.test(action.text) && !record.toolDenialKind
    const lead = isRemote ? undefined : REASON.exec(output)
    const words = lead ? output.slice(lead.index + lead[0].length) : ''
    return words.startsWith(CLARIFY) ? '' : words.split("\n\nNote: The user's next message")[0]
  }
  // The first 2.0 versions logged the reason bare, so only its being a line of prose tells it from an error.
  const logsBareReasons = /^2\.0\.1?\d$/.test(string(record.version))
  const asksPermission = action.verb === 'edit' || action.verb === 'run'
  if (!logsBareReasons || !asksPermission) return undefined
  const isProse = output.split(' ', 4).length === 4 && !DIAGNOSTIC.test(output) && !NOT_RUN.test(output)
  return isProse ? output : undefined
}

function answersOf({ input }: Call, output: string, record: Json): [question: string, answer: string][] {
  const { answers, annotations } = object(record.toolUseResult)
  return objects(input?.questions).map(asked => {
    const question = string(asked.question)
    const chosen = [object(answers)[question] ?? quotedAnswer(output, question)].flat()
    const words = [...chosen, object(object(annotations)[question]).notes].map(string).filter(Boolean)
    return [question, words.join('; ')]
  })
}

/** The text of a result lists `"question"="answer"`, with nothing escaped. */
function quotedAnswer(output: string, question: string): string | undefined {
  return output.split(`"${question}"="`, 2)[1]?.split(/"(?:, "|\. |\.?$)/, 1)[0]
}
