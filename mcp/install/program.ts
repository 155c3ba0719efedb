import { homedir } from 'node:os'
import { basename } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import spawn from 'cross-spawn'
import { codeOf, OffshootError } from '../../shared/base/error.ts'
import { findProgram } from '../../shared/base/find-program.ts'
import { shellLine } from '../../shared/launch/shell-line.ts'
import { redactedLine } from '../../shared/transcript/redaction.ts'
import type { Step } from './step.ts'

/** Adding a DSH plugin downloads its dependencies. */
const INSTALL_TIMEOUT_MS = 10 * 60_000
const VERSION_TIMEOUT_MS = 20_000
const MAX_CAUSE_CHARS = 600

interface RunOptions {
  timeout: number
  input?: string
  env?: NodeJS.ProcessEnv
}

export function needProgram(name: string, title: string): string {
  const path = findProgram(name)
  if (path) return path
  throw new OffshootError('external', `There is no "${name}" on the PATH. Install ${title}'s command line first.`)
}

export function runStep(program: string, args: string[]): Step {
  return {
    summary: `run ${shellLine([basename(program), ...args])}`,
    apply: () => void run(program, args, { timeout: INSTALL_TIMEOUT_MS }),
  }
}

/** Such as "v24.16.0". */
export function nodeVersionOf(node: string): string {
  return run(node, ['--version'], { timeout: VERSION_TIMEOUT_MS }).trim()
}

/** Gives a program's stdout. It starts in the home folder, so that no repository's settings come into it. */
export function run(program: string, args: string[], options: RunOptions): string {
  const { error, status, signal, stdout, stderr } = spawn.sync(program, args, {
    cwd: homedir(),
    encoding: 'utf8',
    windowsHide: true,
    ...options,
  })
  if (status === 0) return stdout
  const line = shellLine([basename(program), ...args])
  if (codeOf(error) === 'ETIMEDOUT') throw new OffshootError('external', `\`${line}\` did not finish in time.`)
  if (codeOf(error) === 'ENOENT') throw new OffshootError('external', `${program} is missing.`)
  const cause = causeIn(`${stdout ?? ''}\n${stderr ?? ''}`) || error?.message || `it ended with ${signal ?? status}`
  throw new OffshootError('external', `\`${line}\` failed: ${cause}`)
}

/** Progress and warnings come first, so the cause starts at the first line that speaks of a failure. */
function causeIn(output: string): string {
  const text = stripVTControlCharacters(output)
  const start = text.search(/^.*(\berror\b|ERR_|\bfailed\b|not found)/im)
  return redactedLine(start < 0 ? text.slice(-MAX_CAUSE_CHARS) : text.slice(start), MAX_CAUSE_CHARS)
}
