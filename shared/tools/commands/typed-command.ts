import type { CommandName } from './command.ts'

export interface TypedCommand {
  name: CommandName
  args: string
}

/** `/offshoot:merge`, `$offshoot:merge`, or the link that Codex's app makes of it. */
const COMMAND = /^\s*\[?[/$]offshoot:(fork|note|merge|branches)(?:\]\([^)]*\))?(?:\s+|$)/

export function parseCommand(prompt: string): TypedCommand | undefined {
  const match = COMMAND.exec(prompt)
  return match ? { name: match[1] as CommandName, args: prompt.slice(match[0].length) } : undefined
}
