// Writes long, invented sessions. The share of each kind of record follows real logs, about half of which is tool output.
import { appendFileSync } from 'node:fs'
import { ClaudeLog } from '../support/claude-log.ts'
import { CodexLog } from '../support/codex-log.ts'
import { DshLog } from '../support/dsh-log.ts'
import { PiLog } from '../support/pi-log.ts'

const WORDS = (
  'the a of to and in is that with for when because now not it this cart order router handler cache token request ' +
  'schema retry queue index test build passes fails returns reads keeps moves should instead `total` `parseOrder` — 42'
).split(' ')

/** Seeded, so that every run reads the same log. */
function author() {
  let state = 1
  const below = limit => {
    state = (state * 48_271) % 2_147_483_647
    return state % limit
  }
  const several = (count, make) => Array.from({ length: count }, make)
  const word = () => WORDS[below(WORDS.length)]
  const sentence = () => `We ${several(6 + below(14), word).join(' ')} in step ${below(9999)}.`
  const source = several(
    4000,
    (_, line) => `${line}\t  const v${line} = await load("item-${below(999)}", { retry: true })`,
  )
  return {
    below,
    prose: sentences => several(1 + below(sentences), sentence).join(' '),
    path: () => `src/area${below(20)}/part${below(30)}.ts`,
    code(lines) {
      const start = below(3000)
      return source.slice(start, start + 1 + below(lines)).join('\n')
    },
  }
}

const USAGE = {
  input_tokens: 5,
  cache_creation_input_tokens: 1200,
  cache_read_input_tokens: 84_000,
  output_tokens: 310,
  server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
  service_tier: 'standard',
  cache_creation: { ephemeral_1h_input_tokens: 1200, ephemeral_5m_input_tokens: 0 },
}

/** With the fields that the host adds to every record. */
class FullClaudeLog extends ClaudeLog {
  record(fields) {
    return super.record({ ...fields, userType: 'external', entrypoint: 'cli', gitBranch: 'main' })
  }

  assistant(content) {
    const start = { model: 'claude-opus', id: `msg_${this.lines.length}`, type: 'message', role: 'assistant' }
    return this.record({ type: 'assistant', message: { ...start, content, stop_reason: 'tool_use', usage: USAGE } })
  }
}

function claudeTurn(log, { below, prose, path, code }) {
  const output = lines => {
    const stdout = code(lines)
    return { output: stdout, toolUseResult: { stdout } }
  }
  log.user(prose(4)).attachment({ type: 'task_reminder', content: code(40) })
  for (let step = below(4); step >= 0; step--) {
    log.assistant([{ type: 'thinking', thinking: prose(12), signature: 'A'.repeat(1500) }]).say(prose(3))
    log.record({ type: 'progress', data: { type: 'hook_progress', command: prose(8) } })
    log.tool('Read', { file_path: `${log.cwd}/${path()}` }, output(150))
    log.run(`rg -n "item-${below(999)}" ${path()} | head -40`, output(40))
    log.tool(
      'Edit',
      { file_path: `${log.cwd}/${path()}`, old_string: code(15), new_string: code(20) },
      { toolUseResult: { originalFile: code(200) } },
    )
    const failure = { output: `Exit code 1\n${code(20)}\nError: ${prose(1)}`, failed: true }
    log.run(`npm test -- ${path()}`, below(4) === 0 ? failure : output(20))
  }
  log.say(prose(20)).record({ type: 'system', subtype: 'turn_duration', durationMs: 9000 })
}

function codexTurn(log, { below, prose, path, code }) {
  log
    .event('task_started')
    .record('turn_context', { model: 'gpt', instructions: prose(80) })
    .user(prose(4))
  for (let step = below(4); step >= 0; step--) {
    log.record('response_item', { type: 'reasoning', encrypted_content: 'A'.repeat(1500) }).say(prose(3))
    log.run(`sed -n '1,${below(300)}p' ${path()}`, { output: code(150) })
    log.run(`rg -n "item-${below(999)}" ${path()}`, { output: code(60) })
    const [file, diff] = [path(), code(60)]
    const patch = `*** Begin Patch\n*** Update File: ${file}\n${diff}\n*** End Patch`
    log.tool('apply_patch', patch, 'Exit code: 0\nOutput:\nSuccess.')
    if (log.items) log.item('FileChange', { changes: { [file]: { type: 'update', unified_diff: diff } } })
    log.run(`npm test -- ${path()}`, { output: `${code(20)}\nError: ${prose(1)}`, exitCode: Number(below(4) === 0) })
    for (let call = 0; call < 4; call++) log.event('token_count', { info: { total: USAGE, last: USAGE } })
  }
  log.say(prose(20)).event('task_complete')
}

/** DSH and pi have the same few tools. */
function toolSteps(log, { below, prose, path, code }, respond) {
  for (let step = below(4); step >= 0; step--) {
    respond(prose(12), { type: 'text', text: prose(3) })
    log.tool('read', { path: path() }, { output: code(150) })
    log.tool('bash', { command: `rg -n "item-${below(999)}" ${path()} | head -40` }, { output: code(40) })
    log.tool('edit', { path: path(), oldText: code(15), newText: code(20) })
    const output = `${code(20)}\nError: ${prose(1)}`
    log.tool('bash', { command: `npm test -- ${path()}` }, { output, failed: below(4) === 0 })
  }
}

function dshTurn(log, words) {
  log.event('turn/start').user(words.prose(4))
  toolSteps(log, words, (text, reply) => {
    log.event('step/start').event('reasoning-chunks', { texts: text.split(/(?= )/) })
    log.assistant([{ type: 'reasoning', text }, reply])
  })
  log.say(words.prose(20)).event('turn/end')
}

function piTurn(log, words) {
  log.user(words.prose(4))
  toolSteps(log, words, (thinking, reply) => {
    log.message('assistant', { content: [{ type: 'thinking', thinking, thinkingSignature: 'A'.repeat(1500) }, reply] })
  })
  log.say(words.prose(20))
}

function talkTurn(log, { prose }) {
  log.turn(prose(4), prose(12))
}

function imageTurn(log, { prose }) {
  const image = { type: 'image', source: { type: 'base64', data: 'A'.repeat(10_000_000) } }
  log.user([image, { type: 'text', text: prose(2) }]).say(prose(4))
}

const KINDS = {
  claude: [() => new FullClaudeLog(), claudeTurn],
  codex: [() => new CodexLog({ items: true }), codexTurn],
  olderCodex: [() => new CodexLog(), codexTurn],
  dsh: [() => new DshLog(), dshTurn],
  pi: [() => new PiLog(), piTurn],
  talk: [() => new FullClaudeLog(), talkTurn],
  images: [() => new FullClaudeLog(), imageTurn],
}

export function writeLargeLog(path, kind, bytes) {
  const [newLog, writeTurn] = KINDS[kind]
  const log = newLog()
  const words = author()
  for (let written = 0, saved = 0; written < bytes; saved = log.lines.length) {
    writeTurn(log, words)
    const text = Buffer.from(`${log.lines.slice(saved).join('\n')}\n`)
    appendFileSync(path, text)
    written += text.length
    // The builders number their records by position, so a saved line leaves a gap.
    log.lines.fill('', saved)
  }
  return path
}
