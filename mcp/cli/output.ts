// Results go to stdout, and all else to stderr.
import { statSync } from 'node:fs'
import { Option } from 'commander'
import { formatBytes } from '../../shared/base/limits.ts'

export interface OutputOptions {
  json?: boolean
}

/** A log of this size takes long enough to read that silence would look like a hang. */
const SLOW_LOG_BYTES = 50_000_000

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const TERMINAL_CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f]/g

export function jsonOption(): Option {
  return new Option('--json', 'print the value as JSON')
}

export function print({ json }: OutputOptions, result: { value: unknown; text: string }): void {
  process.stdout.write(`${json ? JSON.stringify(result.value, null, 2) : harmless(result.text).trimEnd()}\n`)
}

/** Prints part of a result that is still arriving. */
export function printPiece(text: string): void {
  process.stdout.write(harmless(text))
}

export function say(message: string): void {
  process.stderr.write(`${harmless(message)}\n`)
}

export function announceIfSlow(logPath: string): void {
  const bytes = statSync(logPath, { throwIfNoEntry: false })?.size ?? 0
  if (bytes >= SLOW_LOG_BYTES && process.stderr.isTTY) say(`Reading a log of ${formatBytes(bytes)}…`)
}

/** A chat's words must not be able to move the cursor or retitle the terminal. */
function harmless(text: string): string {
  return text.replace(TERMINAL_CONTROLS, '')
}
