// What the shell commands of a session show: which failures still stand, and which checks work.
import { clip } from '../../base/text.ts'
import type { Action } from '../../transcript/turn.ts'
import { cuesIn, hasCue } from '../cues.ts'
import { splitSentences } from '../text/sentences.ts'
import type { Exchange } from './exchange.ts'
import { checkOf, programOf, stepsOf, targetsOf } from './steps.ts'

/** A failure that this many later turns did not come back to is history. */
const STALE_AFTER_TURNS = 6
/** A failed command that is no check has been worked around once this many others succeed. */
const WORKAROUND_RUNS = 2
const RECENT_RUNS = 40
const COMMAND_CHARS = 80
/** A shorter word could stand in a command and in an error by chance. */
const TEST_NAME_CHARS = 12
const REPLY_CHARS = 4000
const FAILING = /fail|error|失[败敗]|[错錯][误誤]/i
/** With these, nothing runs unless the build passes. */
const COMPILERS = new Set(['go', 'cargo', 'dotnet', 'swift', 'xcodebuild'])

export interface Failure {
  command: string
  excerpt?: string
}

interface Run {
  steps: string[]
  action: Action
  exchange: Exchange
}

/** Oldest first. */
export function unresolvedFailures(exchanges: Exchange[]): Failure[] {
  const recent = exchanges.slice(-STALE_AFTER_TURNS)
  if (!recent.some(({ actions }) => actions.some(({ outcome }) => outcome === 'failed'))) return []
  const runs = runsOf(recent)
  return runs.flatMap((run, index) => {
    const { steps, action, exchange } = run
    if (action.outcome === 'ok' || isSuperseded(steps, runs.slice(index + 1), action.excerpt)) return []
    const since = recent.slice(recent.indexOf(exchange))
    if (isLeftBehind(run, since) || (steps.some(checkOf) && isExcused(since))) return []
    return [{ command: clip(steps.join(' && '), COMMAND_CHARS), excerpt: action.excerpt }]
  })
}

/** Whether the exchanges since a failure have newer word on it, or are so many that it is history. */
export function isPastFailure(command: string, since: Exchange[]): boolean {
  return since.length > STALE_AFTER_TURNS || isSuperseded(command.split(' && '), runsOf(since))
}

/** Tests, builds and linters that passed when last run: one command of each kind, the most used. */
export function workingChecks(exchanges: Exchange[]): string[] {
  const passes = new Map<string, number>()
  for (const { steps, action } of runsOf(exchanges)) {
    for (const step of steps.filter(step => step.length <= COMMAND_CHARS && checkOf(step))) {
      if (action.outcome === 'ok') passes.set(step, (passes.get(step) ?? 0) + 1)
      else passes.delete(step)
    }
  }
  const mostUsed = [...passes].sort(([a, aPasses], [b, bPasses]) => bPasses - aPasses || a.length - b.length)
  const kinds = mostUsed.map(([step]) => checkOf(step))
  return mostUsed.filter((_, index) => kinds.indexOf(kinds[index]) === index).map(([step]) => step)
}

/** A reply says that the check failed before, or for a reason outside the work. */
function isExcused(since: Exchange[]): boolean {
  const sentences = since.flatMap(({ closing = '' }) => splitSentences(closing.slice(0, REPLY_CHARS)))
  return sentences.some(sentence => FAILING.test(sentence) && hasCue('excuse', sentence))
}

/** The agent reported no failure and went on: to a check of that kind which it says passes, or else to other work. */
function isLeftBehind({ steps, action, exchange }: Run, since: Exchange[]): boolean {
  const reported = cuesIn(exchange.closing?.slice(0, REPLY_CHARS) ?? '')
  if (reported.has('failure')) return false
  const kinds = steps.flatMap(step => checkOf(step) ?? [])
  const actions = kinds.length > 0 ? exchange.actions : since.flatMap(each => each.actions)
  const later = actions.slice(actions.indexOf(action)).filter(({ outcome }) => outcome === 'ok')
  if (kinds.length === 0) return later.length >= WORKAROUND_RUNS || later.some(({ verb }) => verb === 'edit')
  const passed = later.filter(({ verb }) => verb === 'run').flatMap(stepsOf)
  return reported.has('check') && passed.some(step => kinds.includes(checkOf(step) ?? ''))
}

function isSuperseded(failed: string[], later: Run[], excerpt = ''): boolean {
  const isRetry = ({ steps, action }: Run): boolean =>
    steps.join() === failed.join() ||
    (action.outcome === 'failed' && programOf(steps[0] ?? '') === programOf(failed[0] ?? ''))
  if (later.some(isRetry)) return true
  const passed = later.filter(({ action }) => action.outcome === 'ok')
  const steps = passed.flatMap(run => run.steps)
  const checks = failed.filter(checkOf)
  if (checks.length === 0) {
    return passed.length >= WORKAROUND_RUNS || steps.map(programOf).includes(programOf(failed.at(-1) ?? ''))
  }
  // Of `lint && test` either may have failed. The error may say which.
  const named = checks.filter(check => excerpt.toLowerCase().includes(checkOf(check) ?? ''))
  return (named.length > 0 ? named : checks).some(check => steps.some(step => clears(step, check, excerpt)))
}

/** One test or file that passes says nothing of another, nor of the suite, unless the error was in it. */
function clears(passed: string, failed: string, excerpt: string): boolean {
  const [program = ''] = failed.split(' ', 1)
  const hasCompiled = ['test', 'vet'].includes(checkOf(passed) ?? '') || passed.startsWith(`${program} run`)
  if (checkOf(failed) === 'build' && COMPILERS.has(program) && hasCompiled) return true
  if (checkOf(passed) !== checkOf(failed)) return false
  const targets = targetsOf(passed)
  const tests = passed.split(' ').filter(word => word.length >= TEST_NAME_CHARS)
  if (targets.length === 0 || targets.some(target => failed.includes(target))) return true
  return [...targets, ...tests].some(name => excerpt.includes(name))
}

function runsOf(exchanges: Exchange[]): Run[] {
  const isFinishedRun = ({ verb, outcome }: Action): boolean =>
    verb === 'run' && (outcome === 'ok' || outcome === 'failed')
  const finished = exchanges
    .slice(-RECENT_RUNS)
    .flatMap(exchange => exchange.actions.filter(isFinishedRun).map(action => ({ action, exchange })))
  return finished
    .slice(-RECENT_RUNS)
    .map(({ action, exchange }) => ({ action, exchange, steps: stepsOf(action) }))
    .filter(({ steps }) => steps.length > 0)
}
