// Where the work stands: unfinished todos and failures that nothing has put right.
import { clip } from '../../base/text.ts'
import type { Action, Todo } from '../../transcript/turn.ts'
import { hasCue } from '../cues.ts'
import { type Line, piece } from '../outline.ts'
import { unresolvedFailures } from '../session/commands.ts'
import { type Exchange, isWork } from '../session/exchange.ts'
import { isQuestion, splitSentences } from '../text/sentences.ts'
import type { Wording } from '../wording.ts'
import { quote } from './statements.ts'

const TODO_CHARS = 160
const FRESH_TODO_TURNS = 2
const FRESH_TODO_ACTIONS = 10
const OLD_TODO_WEIGHT = 0.5
const MAX_TODOS = 50
const MAX_ERRORS = 3
const SHORT_REPLY_CHARS = 300

/** Agents often leave a list unticked, so one that later work passed by is not shown as a task. */
export function todoLines(exchanges: Exchange[]): Line[] {
  const at = exchanges.findLastIndex(({ actions }) => actions.some(isTodoList))
  const exchange = exchanges[at]
  if (!exchange) return []
  const unfinished = todosOf(exchange)
    .filter(({ status }) => status !== 'completed')
    .slice(0, MAX_TODOS)
  const isOld = exchanges.length - at > FRESH_TODO_TURNS || hasOutrunTodos(exchange)
  return unfinished.map(({ text, status }) => ({
    section: 'open',
    label: isOld ? 'oldTodo' : status === 'in_progress' ? 'inProgress' : 'todo',
    pieces: [piece(clip(text, TODO_CHARS), isOld ? { weight: OLD_TODO_WEIGHT } : { claim: 'open', bonus: 5 })],
  }))
}

/** How the latest request stands, from its exchange and those that followed it up, such as "yes" or "commit". */
export function requestStatus(since: Exchange[]): 'request' | 'unfinished' | 'answered' {
  const [own] = since
  const worked = since.findLast(({ actions }) => actions.length > 0) ?? own
  if (!own || !worked) return 'request'
  const isSettled = own.closing !== undefined && !isUnfinished(own, [own])
  if (isSettled && isQuestion(own.prompts[0]?.text ?? '')) return 'answered'
  if (worked.closing === undefined) return 'request'
  // What follows a request that was carried out is other work.
  if (isSettled && own.actions.some(({ verb }) => verb !== 'read' && verb !== 'search')) return 'answered'
  return isUnfinished(worked, since) ? 'unfinished' : 'answered'
}

function isUnfinished(last: Exchange, all: Exchange[]): boolean {
  return stoppedShort(last) || hasTodosLeft(last) || unresolvedFailures(all).length > 0
}

/** No edit went through, or the agent only asked back, or it ended on what it was about to do. */
function stoppedShort(exchange: Exchange): boolean {
  const { actions, closing = '' } = exchange
  const edits = actions.filter(({ verb }) => verb === 'edit')
  if (edits.length > 0 && edits.every(({ outcome }) => outcome === 'failed') && !isWork(exchange)) return true
  if (closing.length > SHORT_REPLY_CHARS) return false
  const sentences = splitSentences(closing.trim())
  return (edits.length === 0 && sentences.every(isQuestion)) || hasCue('intent', sentences.at(-1) ?? '')
}

/** A list with nothing begun may be the plan that was asked for. */
function hasTodosLeft(exchange: Exchange): boolean {
  const statuses = new Set(todosOf(exchange).map(({ status }) => status))
  return (statuses.has('in_progress') || statuses.size > 1) && !hasOutrunTodos(exchange)
}

/** The agent worked on to the end of its turn, long after it last touched its list. */
function hasOutrunTodos({ actions, closing }: Exchange): boolean {
  return closing !== undefined && actions.length - actions.findLastIndex(isTodoList) > FRESH_TODO_ACTIONS
}

function todosOf({ actions }: Exchange): Todo[] {
  return actions.findLast(isTodoList)?.todos ?? []
}

function isTodoList({ todos, outcome }: Action): boolean {
  return todos !== undefined && outcome !== 'failed'
}

export function errorLines(exchanges: Exchange[], wording: Wording): Line[] {
  return unresolvedFailures(exchanges)
    .slice(-MAX_ERRORS)
    .map(({ command, excerpt }, index) => {
      const text = `\`${command}\` ${wording.failed}${excerpt ? `: ${quote(excerpt)}` : ''}`
      return { section: 'errors', pieces: [piece(text, { claim: 'error', weight: 1 + index })] }
    })
}
