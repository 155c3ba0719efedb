// Offshoot's own commands and tools. What they say is already stored, so it is never mined again.
import type { SimpleCommand } from './shell.ts'

const OWN_PROMPT = /^(?:\/(?:merge|branches|note)|[/$]offshoot[\w:-]*|\[\$offshoot\S*|\/mcp__\S*offshoot\S*)(?:\s|$)/
const OWN_TOOL = /^(?:offshoot_|mcp__.*offshoot)/i
const OWN_PROGRAM = /(?:^|[\\/])offshoot(?:\.c?js|\.cmd)?$/
const LAUNCHERS = new Set(['node', 'npx', 'bunx', 'pnpx'])

export function isOwnPrompt(text: string): boolean {
  return OWN_PROMPT.test(text)
}

/** The person may have a command of their own by such a name. */
export function hasCommonName(ownPrompt: string): boolean {
  return !ownPrompt.split(/\s/, 1).join('').includes('offshoot')
}

export function isOwnTool(name: string): boolean {
  return OWN_TOOL.test(name)
}

export function isOwnProgram({ program, args }: SimpleCommand): boolean {
  return OWN_PROGRAM.test(LAUNCHERS.has(program) ? (args.find(arg => !arg.startsWith('-')) ?? '') : program)
}
