import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { writeFiles } from './sandbox.ts'

/** Writes a Codex log: with `items`, as newer versions do. Every method returns the log, for chaining. */
export class CodexLog {
  lines = []

  constructor({ cwd = '/work/shop', id = randomUUID(), items = false, segment, ...header } = {}) {
    Object.assign(this, { cwd, id, items, segment })
    this.record('session_meta', { id, cwd, source: 'cli', git: { branch: 'main' }, ...header })
  }

  record(type, payload) {
    const ordinal = this.items ? this.lines.length : undefined
    this.lines.push(JSON.stringify({ timestamp: new Date().toISOString(), ordinal, type, payload }))
    return this
  }

  event(type, fields = {}) {
    return this.record('event_msg', { type, ...fields })
  }

  item(type, fields) {
    return this.event('item_completed', { item: { type, id: randomUUID(), ...fields } })
  }

  message(role, text) {
    const content = [{ type: role === 'assistant' ? 'output_text' : 'input_text', text }]
    return this.record('response_item', { type: 'message', role, content })
  }

  user(text) {
    this.message('user', text)
    return this.items
      ? this.item('UserMessage', { content: [{ type: 'text', text }] })
      : this.event('user_message', { message: text })
  }

  say(text) {
    if (this.items) this.item('AgentMessage', { content: [{ type: 'Text', text }] })
    else this.event('agent_message', { message: text })
    return this.message('assistant', text)
  }

  turn(prompt, reply) {
    return this.event('task_started').user(prompt).say(reply).event('task_complete', { last_agent_message: reply })
  }

  /** Text as `input` makes a custom tool call, as `apply_patch` and `exec` are. */
  tool(name, input, output) {
    const call_id = `call_${this.lines.length}`
    const type = typeof input === 'string' ? 'custom_tool_call' : 'function_call'
    const fields = typeof input === 'string' ? { input } : { arguments: JSON.stringify(input) }
    this.record('response_item', { type, name, ...fields, call_id })
    return this.record('response_item', { type: `${type}_output`, call_id, output })
  }

  run(cmd, { output = 'ok', exitCode = 0 } = {}) {
    const header = `Chunk ID: 1f\nWall time: 0.1 seconds\nProcess exited with code ${exitCode}\nOutput:\n`
    this.tool('exec_command', { cmd }, header + output)
    const start = { command: ['/bin/sh', '-lc', cmd], cwd: `file://${encodeURI(this.cwd)}` }
    const end = { aggregated_output: output, exit_code: exitCode, duration: { secs: 0, nanos: 100 } }
    return this.items ? this.item('CommandExecution', { ...start, ...end }) : this
  }

  text() {
    return `${this.lines.join('\n')}\n`
  }

  /** Saves the log where Codex would, under a home folder, and returns its path. */
  save(home, day = '01') {
    const name = `rollout-2027-01-${day}T10-00-00-${this.id}${this.segment ? `_${this.segment}` : ''}.jsonl`
    const path = join('.codex/sessions/2027/01', day, name)
    writeFiles(home, { [path]: this.text() })
    return join(home, path)
  }
}
