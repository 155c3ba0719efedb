// Finds the person's words among Claude Code's user records, most of which the host wrote.
import type { Conversation, Range } from '../conversation.ts'
import { objects, textsOf } from '../json.ts'
import { inside, isWrapped, without } from '../markup.ts'

const ADDED_TAGS = ['system-reminder', 'ide_opened_file', 'ide_selection', 'ide_diagnostics', 'local-command-caveat']
const HOST_TEXT =
  /^(?:<(?:task-notification|teammate-message|user-prompt-submit-hook|bash-notification)|\[Request interrupted by user|Caveat: The messages below were generated|Stop hook feedback:|Operation stopped by hook:|\[Image(?: source)?: [^\n]*\]$)/
/** What some versions put in the queue of prompts when a background task starts. */
const TASK_NOTE = /^\{"task_id":.*"task_type":"\w+"\}$/
const SUMMARY = 'This session is being continued from a previous conversation'
const PLAN_START = 'Implement the following plan:'
const AFTER_PLAN = '\n\nIf you need specific details from before exiting plan mode'
const PASTE_WRAPPER = /<\/?pasted_content(?: [^>\n]{0,200})?>/g
/** Built-in commands that may leave no output by which to know them. */
const SILENT_COMMAND = /^\/(?:clear|compact|exit|quit|resume|rewind|model|config|login|logout|rename)$/
/** Built-in commands whose arguments are a request. */
const REQUEST_COMMAND = /^\/(?:plan|goal|loop) \S/
const MAX_QUEUED = 100

interface Queued {
  text: string
  entries: Range
  state: 'waiting' | 'dequeued' | 'taken'
}

export class ClaudePrompts {
  /** The last slash command, until it is known whether the model got it. */
  private command?: Range
  /** Prompts typed while the agent worked. Some versions log them nowhere else, so each stands until its twin comes. */
  private queued: Queued[] = []

  constructor(private readonly conversation: Conversation) {}

  message(content: unknown): void {
    const { conversation } = this
    // An image alone still starts a turn.
    const text = wordsOf(content) || (objects(content).some(block => block.type === 'image') ? '[Image]' : '')
    if (text.startsWith('<local-command-')) this.commandWasLocal()
    else if (text.startsWith('<command-')) this.slashCommand(text)
    else if (text.startsWith('<bash-input>'))
      conversation.typedCommand('!', 'Bash', { command: inside(text, 'bash-input') })
    else if (text.startsWith('<bash-std')) conversation.result('!', { output: shellOutput(text), status: 'unknown' })
    else if (text.startsWith(SUMMARY)) this.summary(text)
    else if (text) {
      this.command = undefined
      // What the agent took in mid-turn is over. What was dequeued is this message, perhaps with pastes filled in.
      this.withdraw(queued => queued.state === 'dequeued' || (queued.state === 'waiting' && queued.text === text))
      this.queued = this.queued.filter(queued => queued.state === 'waiting')
      if (text.startsWith(PLAN_START)) conversation.prompt(text.split(AFTER_PLAN, 1).join(''), 'plan')
      else conversation.prompt(text, 'typed')
    }
  }

  midTurn(content: unknown, isTyped: boolean): void {
    const text = wordsOf(content)
    this.withdraw(queued => queued.text === text)
    if (isTyped) this.conversation.prompt(text, 'mid-turn')
  }

  /** A compaction's summary repeats the log, unless the log starts with it. It is the model's text, never a prompt. */
  summary(text: string): void {
    if (this.conversation.size === 0) this.conversation.reply(text.slice(text.indexOf('\n') + 1))
  }

  queue(operation: string, content: string): void {
    const text = wordsOf(content)
    if (operation === 'enqueue') {
      if (this.queued.length >= MAX_QUEUED) this.queued.shift()
      const entries = this.conversation.prompt(/^[/!<]/.test(text) ? '' : text, 'mid-turn')
      this.queued.push({ text, entries, state: 'waiting' })
    } else if (operation === 'popAll') {
      // The person took them back into the prompt box.
      this.withdraw(queued => queued.state === 'waiting')
    } else {
      const taken = this.queued.find(queued => queued.state === 'waiting' && (content === '' || queued.text === text))
      if (taken) taken.state = operation === 'dequeue' ? 'dequeued' : 'taken'
    }
  }

  commandWasLocal(): void {
    if (this.command) this.conversation.withdraw(this.command)
    this.command = undefined
  }

  answered(): void {
    this.command = undefined
    for (const queued of this.queued) if (queued.state === 'dequeued') queued.state = 'taken'
  }

  private slashCommand(markup: string): void {
    const name = (inside(markup, 'command-name') ?? '').replace(/^\/?/, '/')
    if (name === '/' || SILENT_COMMAND.test(name)) return
    const text = `${name} ${inside(markup, 'command-args') ?? ''}`
    const entries = this.conversation.prompt(text, 'command')
    this.command = REQUEST_COMMAND.test(text) ? undefined : entries
  }

  private withdraw(matches: (queued: Queued) => boolean): void {
    if (this.queued.length === 0) return
    for (const queued of this.queued.filter(matches)) this.conversation.withdraw(queued.entries)
    this.queued = this.queued.filter(queued => !matches(queued))
  }
}

function wordsOf(content: unknown): string {
  return textsOf(content)
    .filter(text => !isWrapped(text, ADDED_TAGS))
    .map(text => without(text, ADDED_TAGS).replace(PASTE_WRAPPER, '\n').trim())
    .filter(text => text !== '' && !HOST_TEXT.test(text) && !TASK_NOTE.test(text))
    .join('\n')
}

function shellOutput(markup: string): string {
  return `${inside(markup, 'bash-stdout') ?? ''}\n${inside(markup, 'bash-stderr') ?? ''}`
}
