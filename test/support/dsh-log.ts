import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { writeFiles } from './sandbox.ts'

const text = words => [{ type: 'text', text: words }]

/** One zstd frame that stores its bytes in raw blocks. Node 20 has no zstd compressor. */
export function zstdFrame(content) {
  const bytes = Buffer.from(content)
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58])]
  for (let start = 0, size = 1 << 16; start < bytes.length; start += size) {
    const block = bytes.subarray(start, start + size)
    const header = Buffer.alloc(3)
    header.writeUIntLE((block.length << 3) | Number(start + size >= bytes.length), 0, 3)
    parts.push(header, block)
  }
  return Buffer.concat(parts)
}

/** Writes a DeepSeek Harness log in one of the formats 0 to 4. Every method returns the log, for chaining. */
export class DshLog {
  events = []

  constructor({ cwd = '/work/shop', id = `session-${randomUUID()}`, version = 0, ...header } = {}) {
    Object.assign(this, { cwd, id, version })
    this.header = { type: 'session', version, id, createdAt: Date.now(), cwd, delegationDepth: 0, ...header }
    this.lines = [JSON.stringify(this.header)]
  }

  event(type, data = {}, fields = {}) {
    const event = { type, seq: this.events.length, time: Date.now(), data, ...fields }
    this.events.push(event)
    this.lines.push(JSON.stringify(event))
    return this
  }

  user(words, source = { kind: 'user' }, fields = {}) {
    return this.event(
      'user/message',
      { content: text(words), source, role: 'user', id: `m${this.events.length}` },
      fields,
    )
  }

  assistant(content) {
    return this.event('assistant/message', { message: { role: 'assistant', content, id: `m${this.events.length}` } })
  }

  say(words) {
    return this.assistant(text(words))
  }

  turn(prompt, reply) {
    return this.event('turn/start').user(prompt).say(reply).event('turn/end')
  }

  call(name, input, callId = `call_${this.events.length}`) {
    this.callId = callId
    this.assistant([{ type: 'tool-call', id: callId, name, arguments: JSON.stringify(input) }])
    return this.event('tool/call', { callId, name, arguments: JSON.stringify(input) })
  }

  result(output = 'ok', isError = false) {
    const result = { toolCallId: this.callId, content: text(output), isError }
    const wrapped = { source: { kind: 'tool', callId: this.callId }, content: [{ type: 'tool-result', ...result }] }
    return this.event('tool/result', { message: this.version >= 4 ? { role: 'tool', ...result } : wrapped })
  }

  tool(name, input, { output, failed } = {}) {
    return this.call(name, input).result(output, failed)
  }

  text() {
    return `${this.lines.join('\n')}\n`
  }

  /** A frame for each line, as the host writes one for each flush. */
  compressed() {
    return Buffer.concat(this.lines.map(line => zstdFrame(`${line}\n`)))
  }

  /** Saves the log where the host would, under a home folder, and returns its path. */
  save(home) {
    const name = `session${this.version > 0 ? `.v${this.version}` : ''}.jsonl.zstd`
    const path = join('.dsh/sessions', `--${this.cwd.replace(/[\\/:]+/g, '-')}--`, this.id, name)
    writeFiles(home, { [path]: this.compressed() })
    return join(home, path)
  }
}
