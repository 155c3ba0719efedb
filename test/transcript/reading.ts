import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readTranscript } from '../../shared/transcript/read.ts'
import { ClaudeLog } from '../support/claude-log.ts'
import { CodexLog } from '../support/codex-log.ts'
import { DshLog } from '../support/dsh-log.ts'
import { PiLog } from '../support/pi-log.ts'

export function saved(content, name = 'chat.jsonl') {
  const path = join(process.env.HOME, name)
  writeFileSync(path, content)
  return path
}

export const readText = content => readTranscript(saved(content))
export const read = log => readText(log.text())
export const entriesOf = transcript => transcript.turns.flatMap(turn => turn.entries)
export const actionsOf = log => entriesOf(read(log)).filter(entry => entry.kind === 'action')

/** Each turn as short lines, such as `typed: Add a cart` and `failed: Bash: npm test`. */
export function outlineOf({ turns }) {
  return turns.map(turn => turn.entries.map(entry => `${entry.via ?? entry.outcome ?? entry.kind}: ${entry.text}`))
}

export const outline = log => outlineOf(read(log))

/** A short session in each host's format, with most kinds of record. */
export function sampleLogs() {
  const failure = 'Error: total is NaN'
  const thinking = [{ type: 'thinking', thinking: 'Hmm.' }]
  const codex = items =>
    new CodexLog({ items })
      .turn('加一个购物车 🛒', 'Added.')
      .event('task_started')
      .record('turn_context', { cwd: '/work/shop', sandbox_policy: { type: 'read-only' }, model: 'gpt' })
      .user('Test it')
      .record('response_item', { type: 'reasoning', summary: [] })
      .run('cat cart.ts')
      .run('npm test', { output: failure, exitCode: 1 })
      .run('git commit -m Cart', { output: '[main 1a2b3c4] Cart' })
      .say('It fails.')
  const dsh = version =>
    new DshLog({ version })
      .turn('加一个购物车 🛒', 'Added.')
      .user('Test it')
      .event('assistant/chunk', { chunk: { text: 'It' } })
      .tool('edit', { file_path: 'cart.ts' })
      .tool('edit', { file_path: 'gone.ts' }, { output: 'Error: no such file', failed: true })
      .tool('bash', { command: 'npm test' }, { output: `${failure}\n[exit code: 1]` })
      .say('It fails.')
  return {
    claude: new ClaudeLog()
      .turn('加一个购物车 🛒', 'Added.')
      .user('Test it')
      .assistant(thinking)
      .attachment({ type: 'skill_listing', content: 'None.' })
      .edit('cart.ts')
      .record({ type: 'progress', data: { message: { uuid: 'inner' } } })
      .run('npm test', { output: `Exit code 1\n${failure}`, failed: true })
      .run('git commit -m Cart', { output: '[main 1a2b3c4] Cart' })
      .midTurn('Keep the old API')
      .assistant([...thinking, { type: 'text', text: 'It fails.' }]),
    codex: codex(false),
    'codex with items': codex(true),
    dsh: dsh(0),
    'dsh 4': dsh(4),
    pi: new PiLog()
      .turn('加一个购物车 🛒', 'Added.')
      .user('Test it')
      .tool('edit', { path: 'cart.ts' })
      .tool('bash', { command: 'npm test' }, { output: `${failure}\n\nCommand exited with code 1`, failed: true })
      .say('It fails.'),
  }
}
