// Where every host's reader puts what it finds. The rules that hold for all hosts are applied here, once.
import { MAX_MESSAGE_CHARS } from '../base/limits.ts'
import { type Call, describeCall, type Result, settle } from './action.ts'
import { splitHandoffs } from './handoff.ts'
import { type Json, number } from './json.ts'
import { Lineage } from './lineage.ts'
import { hasCommonName, isOwnPrompt } from './own.ts'
import { redact, redactedLine, redactedStart } from './redaction.ts'
import { TodoList } from './todos.ts'
import type { Entry, Prompt, SessionRef, Transcript, Turn } from './turn.ts'

const MAX_FACT_CHARS = 200
/** The last that a `Date` holds. */
const LATEST_TIME_MS = 8.64e15
const STARTS_TURN: ReadonlySet<Prompt['via']> = new Set(['typed', 'command', 'plan'])

/** What a log says of its session. A reader sets them as it goes. */
export interface Facts {
  id?: string
  cwd?: string
  title?: string
  gitBranch?: string
  model?: string
  permissionMode?: string
  isSubagent?: boolean
}

export type Range = readonly [from: number, to: number]

export class Conversation {
  readonly facts: Facts = {}
  readonly lineage = new Lineage()
  readonly missingLogs: string[] = []
  skippedLines = 0

  /** A withdrawn entry leaves a gap, so that positions stay valid. */
  private readonly entries: (Entry | undefined)[] = []
  private readonly turnStarts = new Set<number>()
  private readonly calls = new Map<string, Call>()
  private readonly todos = new TodoList()
  private messageId = ''
  private messageTime: unknown
  private messageEntries = 0
  /** After one of Offshoot's own commands, the agent only relays its result. */
  private isRelaying = false
  /** A prompt that counts as Offshoot's unless the agent goes to work on it. */
  private doubtful?: Range

  /** The position of the next entry. */
  get size(): number {
    return this.entries.length
  }

  /** Whether the agent has just spoken or acted. */
  get hasResponse(): boolean {
    const kind = this.entries.at(-1)?.kind
    return kind === 'reply' || kind === 'action'
  }

  /** Names the host's message that the next entries come from. Its time is ISO text or milliseconds. */
  startMessage(id: string, time: unknown): void {
    this.messageId = id.toWellFormed()
    this.messageTime = time
    this.messageEntries = 0
  }

  prompt(words: string, via: Prompt['via'], question?: string): Range {
    const from = this.size
    const text = tidy(words)
    if (text === '') return [from, from]
    this.dropDoubtful()
    this.isRelaying = isOwnPrompt(text)
    if (this.isRelaying && !hasCommonName(text)) return [from, from]
    if (STARTS_TURN.has(via)) this.turnStarts.add(from)
    for (const part of splitHandoffs(text)) {
      if (part.handoff) this.add({ kind: 'handoff', text: part.text, ...part.handoff })
      else this.add({ kind: 'prompt', text: part.text, via, question: question && redact(question) })
    }
    if (this.isRelaying) this.doubtful = [from, this.size]
    return [from, this.size]
  }

  /** Text that a hook or plugin gave the model. Only a digest or summary in it is kept. */
  injected(context: string): void {
    if (!context.includes('OFFSHOOT')) return
    for (const { text, handoff } of splitHandoffs(tidy(context))) {
      if (handoff) this.add({ kind: 'handoff', text, ...handoff })
    }
  }

  reply(words: string): void {
    if (this.isRelaying) return
    for (const { text, handoff } of splitHandoffs(tidy(words))) {
      if (text && !handoff) this.add({ kind: 'reply', text })
    }
  }

  /** `folder` is where a shell command ran, if the host says so. */
  call(callId: string, name: string, input: Json, folder?: string): void {
    const call = describeCall(name, input, folder === this.facts.cwd ? undefined : folder)
    if (!call) return
    if (call.action.verb !== 'other') {
      this.isRelaying = false
      this.doubtful = undefined
    }
    const from = this.size
    if (call.plan) this.reply(call.plan)
    call.planEntries = [from, this.size]
    if (call.action.verb === 'todo') call.action.todos = this.todos.replace(input)
    this.add(call.action)
    this.calls.set(callId, call)
  }

  /** A shell command that the person ran. */
  typedCommand(callId: string, name: string, input: Json): void {
    this.call(callId, name, input)
    const call = this.calls.get(callId)
    if (call) call.action.isTyped = true
  }

  /** The call with this id, until its result comes. */
  pendingCall(callId: string): Call | undefined {
    return this.calls.get(callId)
  }

  /** Only the first result of a call counts. */
  result(callId: string, result: Result): void {
    const call = this.calls.get(callId)
    if (!call) return
    this.calls.delete(callId)
    settle(call, result)
    const { action, input, planEntries } = call
    if (action.outcome !== 'ok' && planEntries) this.withdraw(planEntries)
    if (action.outcome === 'ok' && action.verb === 'todo' && input)
      action.todos ??= this.todos.change(input, result.output)
  }

  withdraw([from, to]: Range): void {
    this.entries.fill(undefined, from, to)
  }

  transcript(session: SessionRef): Transcript {
    const { cwd, title, gitBranch, model, permissionMode } = this.facts
    const fact = (text?: string): string | undefined => (text ? redactedLine(text, MAX_FACT_CHARS) : undefined)
    return {
      session: { ...session, id: session.id.toWellFormed() },
      cwd: cwd?.toWellFormed() || undefined,
      title: fact(title),
      gitBranch: fact(gitBranch),
      model: fact(model),
      permissionMode: fact(permissionMode),
      turns: this.turns(),
      skippedLines: this.skippedLines,
      ...(this.missingLogs.length > 0 && { missingLogs: this.missingLogs }),
    }
  }

  private dropDoubtful(): void {
    if (this.doubtful) this.withdraw(this.doubtful)
    this.doubtful = undefined
  }

  private turns(): Turn[] {
    this.dropDoubtful()
    for (const range of this.lineage.abandoned(this.size)) this.withdraw(range)
    const turns: Turn[] = []
    const ids = new Set<string>()
    this.entries.forEach((entry, position) => {
      // A host may write a message again, as after a compaction.
      if (!entry || (entry.id && ids.size === ids.add(entry.id).size)) return
      const turn = turns.at(-1)
      if (turn && !this.turnStarts.has(position)) turn.entries.push(entry)
      else turns.push({ number: turns.length + 1, entries: [entry] })
    })
    return turns
  }

  private add(entry: Entry): void {
    const { messageId } = this
    const nth = ++this.messageEntries
    const time = typeof this.messageTime === 'string' ? Date.parse(this.messageTime) : number(this.messageTime)
    if (messageId) entry.id = nth === 1 ? messageId : `${messageId}#${nth}`
    if (time > 0 && time <= LATEST_TIME_MS) entry.time = time
    this.entries.push(entry)
  }
}

function tidy(text: string): string {
  return redactedStart(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text, MAX_MESSAGE_CHARS).trim()
}
