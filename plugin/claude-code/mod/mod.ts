// Runs inside Claude Code, where it can change sessions and fill the prompt box. The bridge does all the deciding.
// The host reads this source before loading it, and lets `$` be passed only to top-level functions of this file.
import { messageOf } from '../../../shared/base/error.ts'
import type { CommandName } from '../../../shared/tools/commands/command.ts'
import { findClosingMarker } from '../../../shared/transcript/marker.ts'
import type { Engine, Events, Message, On } from './engine.ts'
import type { BridgeAnswer, BridgeRequest, Move } from './protocol.ts'

declare function h(element: unknown, props: object, ...children: unknown[]): unknown

const BRIDGE = ['{{node}}', '{{path dist/claude-code/bridge.cjs}}']
const BRIDGE_TIMEOUT_MS = 120_000
const NEWEST_MESSAGES = 200

const SHORT_COMMANDS = {
  fork: { name: 'offshoot', argumentHint: '[--continue] [goal]', description: 'Fork into a fresh session' },
  note: { name: 'note', argumentHint: '<text>', description: 'Save a decision on this branch' },
  merge: { name: 'merge', argumentHint: '[branch]', description: 'Return to the parent session, with a summary' },
  branches: { name: 'branches', argumentHint: '[name]', description: 'Show the branch tree, or go to a branch' },
}
const NAMES: CommandName[] = ['fork', 'note', 'merge', 'branches']

let isTerminal = false
/** The first hosts with mods tell no message ids, and show a command's text to the model too. */
let isEarlyHost = false
const shortNames: BridgeRequest['shortNames'] = {}
/** From a click to the end of its move, so that a double click forks once. */
let isPressed = false
let runningTurnId: string | undefined
/** The id of a fork that the model made in this session. */
let modelsFork: string | undefined

export function register(on: On): void {
  on('session.start', async ($, event, next) => {
    // Sessions can be changed only in the terminal. Elsewhere, the command hook answers.
    isTerminal = event.surface === 'terminal'
    if (isTerminal) await registerShortNames($)
    return next(event)
  })
  on('command.describe', { command: /^offshoot:/ }, async (_, event, next) => {
    const description = await next(event)
    const name = commandNamed(event.command)
    return name && shortNames[name] ? { ...description, isHidden: true } : description
  })
  on('command.run', { command: /^(offshoot|note$|merge$|branches$)/ }, async ($, event, next) => {
    const name = commandNamed(event.command)
    if (!isTerminal || !name) return next(event)
    const text = await begin($, name, event.args)
    if (!isEarlyHost) return { text, isTextDisplayOnly: true }
    for (const line of text.split('\n').filter(Boolean)) $.ui.log(line)
    return {}
  })

  on('turn.start', async (_, event, next) => {
    if (!event.agentId) runningTurnId = event.turnId
    return next(event)
  })
  on('turn.complete', async (_, event, next) => {
    if (!event.agentId) runningTurnId = undefined
    return next(event)
  })
  on('tool.call', { tool: 'mcp__plugin_offshoot_offshoot__fork_session' }, async (_, event, next) => {
    const result = await next(event)
    modelsFork = findClosingMarker(String(result.text))?.id ?? modelsFork
    return result
  })
  on('classic.SessionStart', async ($, event, next) => {
    modelsFork = undefined
    $.ui.invalidate('ui.render')
    return next(event)
  })
  on('ui.render', { component: 'AbovePrompt' }, async ($, event, next) => (await buttons($, event)) ?? next(event))
}

/** A name that the user or another plugin has taken stays theirs. The `/offshoot:` spelling always works. */
async function registerShortNames($: Engine): Promise<void> {
  const others = (await $.command.list()).filter(({ plugin }) => plugin !== 'offshoot')
  for (const name of NAMES) {
    const command = SHORT_COMMANDS[name]
    if (others.some(other => other.name === command.name)) continue
    await $.command.register(command)
    shortNames[name] = command.name
  }
}

function commandNamed(typed: string): CommandName | undefined {
  return NAMES.find(name => typed === shortNames[name] || typed === `offshoot:${name}`)
}

async function buttons($: Engine, event: Events['ui.render']): Promise<unknown> {
  if (event.surface !== 'terminal' || event.props.hasSurvey || event.props.isWorking) return undefined
  const messages = await newestMessages($)
  if (!messages.some(({ role }) => role === 'assistant')) return undefined
  const { Box, Button } = $.ui.resolve(event)
  const button = (label: string, name: CommandName, args: string): unknown =>
    h(Button, {
      key: name,
      label,
      dimColor: name === 'fork',
      onPress: () => press($, name, args),
    })
  return h(Box, { gap: 1 }, button('Fork', 'fork', ''), modelsFork && button('Open the fork', 'branches', modelsFork))
}

async function newestMessages($: Engine): Promise<Message[]> {
  try {
    return await $.session.messages({ last: NEWEST_MESSAGES })
  } catch {
    // An early host refuses the argument.
    isEarlyHost = true
    return $.session.messages()
  }
}

async function press($: Engine, name: CommandName, args: string): Promise<void> {
  if (isPressed) return
  isPressed = true
  $.ui.log(await begin($, name, args))
}

/** Runs a command, and gives its message. */
async function begin($: Engine, name: CommandName, args: string): Promise<string> {
  const answer = await askBridge($, name, args)
  // The host refuses to change sessions from inside a command.
  $.clock.after(0, async () => {
    await follow($, name, answer).catch(error => $.ui.log(`${messageOf(error)} Nothing is lost: see /branches.`))
    isPressed = false
  })
  return answer.message
}

async function askBridge($: Engine, name: CommandName, args: string): Promise<BridgeAnswer> {
  try {
    const ids = (await newestMessages($)).map(({ uuid }) => uuid)
    const liveIds = ids.every(id => id !== undefined) ? ids : undefined
    const request: BridgeRequest = {
      name,
      args,
      liveIds,
      shortNames,
      sessionId: await $.session.id(),
      folder: await $.session.root(),
    }
    // The name gives each command a cache of its own compiled code.
    const argv = [...BRIDGE, name]
    const { stdout } = await $.process.run(argv, { stdin: JSON.stringify(request), timeoutMs: BRIDGE_TIMEOUT_MS })
    return JSON.parse(stdout)
  } catch (error) {
    return { message: `Offshoot did not run (${messageOf(error)}). \`offshoot doctor\` says what to mend.` }
  }
}

async function follow($: Engine, name: CommandName, { message, move, offer }: BridgeAnswer): Promise<void> {
  if (move) await moveTo($, move, message)
  if (!offer || !(await agrees($, offer.question, 'Yes'))) return
  const answer = await askBridge($, name, offer.args)
  if (answer.move) await moveTo($, answer.move, answer.message)
  else $.ui.log(answer.message)
}

async function moveTo($: Engine, { sessionId, name, draft }: Move, message: string): Promise<void> {
  const origin = await $.session.id()
  const typedBefore = (await $.prompt.read()).text
  if (sessionId !== origin) {
    if (!(await mayLeave($))) return $.ui.log('Stayed here. Nothing is lost: see /branches.')
    await $.command.run(sessionId ? { command: 'resume', args: sessionId } : { command: 'clear' })
    if ((await $.session.id()) === origin) throw new Error('Claude Code did not change sessions.')
    if (!sessionId) await $.command.run({ command: 'rename', args: name })
    $.ui.log(message)
  }
  const typedSince = (await $.prompt.read()).text
  const typed = typedSince.startsWith(typedBefore) ? typedSince : typedBefore + typedSince
  const text = [draft, typed].filter(Boolean).join('\n\n')
  if (text && !(await $.prompt.fill({ text })).isFilled) throw new Error('The prompt box did not take the draft.')
}

async function mayLeave($: Engine): Promise<boolean> {
  const hasAgents = (await $.agent.list()).some(({ status }) => ['pending', 'running', 'waiting'].includes(status))
  if (!runningTurnId && !hasAgents) return true
  if (!(await agrees($, 'Work is still running in this session. Leave it anyway?', 'Leave'))) return false
  if (runningTurnId) await $.turn.abort({ turnId: runningTurnId })
  return true
}

async function agrees($: Engine, question: string, yes: string): Promise<boolean> {
  // A dismissed dialog is a no.
  const answer = await $.ui.ask(question, { header: 'Offshoot', options: [yes, 'Stay here'] }).catch(() => undefined)
  return answer === yes
}
