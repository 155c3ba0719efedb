// Starts a server just as its host would, and calls a tool that needs the database.
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, isAbsolute, join } from 'node:path'
import { messageOf } from '../../shared/base/error.ts'
import { VERSION } from '../../shared/base/version.ts'
import { type Json, object, parseJson, string, textOf } from '../../shared/transcript/json.ts'
import { nodeVersionOf, run } from './program.ts'
import type { ServerEntry } from './server-entry.ts'

const TIMEOUT_MS = 20_000

const GREETING = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'doctor', version: VERSION } }
const CONVERSATION = [
  { id: 1, method: 'initialize', params: GREETING },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/call', params: { name: 'list_branches', arguments: {} } },
]

export interface Trial {
  /** Offshoot's, as the server gives it. */
  version?: string
  node?: string
  failure?: string
}

export function tryServer({ command, args }: ServerEntry): Trial {
  const missing = [command, ...args.slice(0, 1)].find(path => isAbsolute(path) && !existsSync(path))
  if (missing) return { failure: `${missing} is gone.` }
  // The trial gets a database of its own, and leaves no trace in the user's.
  const scratch = mkdtempSync(join(tmpdir(), 'offshoot-doctor-'))
  const trial: Trial = {}
  try {
    if (/^node/.test(basename(command))) trial.node = nodeVersionOf(command)
    const env = { ...process.env, OFFSHOOT_HOME: scratch, OFFSHOOT_UI: '', OFFSHOOT_LOG: 'off' }
    const input = CONVERSATION.map(message => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('')
    const replies = run(command, args, { timeout: TIMEOUT_MS, env, input }).split('\n').map(parseJson).map(object)
    const resultOf = (id: number): Json => object(replies.find(reply => reply.id === id)?.result)
    const { content, isError } = resultOf(2)
    trial.version = string(object(resultOf(1).serverInfo).version) || undefined
    if (isError || !content) trial.failure = textOf(content) || 'Its server did not answer.'
  } catch (error) {
    trial.failure = messageOf(error)
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
  return trial
}
