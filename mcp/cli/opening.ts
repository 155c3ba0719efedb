// What `fork --to` and `open` share.
import { Option } from 'commander'
import type { Scope } from '../../shared/branches/scope.ts'
import { type SessionSettings, TARGETS, type Target } from '../../shared/launch/targets.ts'
import { say } from './output.ts'
import { canAsk, readAnswer } from './questions.ts'

export function targetOption(help: string): Option {
  return new Option('--to <place>', help).choices([...TARGETS, 'stdout'])
}

export async function openAndReport(
  scope: Scope,
  named: string,
  target: Target | undefined,
  settings: SessionSettings = {},
): Promise<void> {
  const { openFork } = await import('../../shared/tools/open-fork.ts')
  const hasTerminal = !!process.stdin.isTTY && !!process.stdout.isTTY
  const { message, takeOver, startsBlank } = await openFork(scope, named, target, { ...settings, hasTerminal })
  say(message)
  if (startsBlank && canAsk() && (await readAnswer('Press Enter to go there.')) === undefined) return
  await takeOver?.()
}
