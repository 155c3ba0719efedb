// Calls a backend's own MCP server. The SDK's client cannot end a launcher's children, and costs twice the CPU for each call.
import { createInterface } from 'node:readline'
import { OffshootError } from '../../shared/base/error.ts'
import { count } from '../../shared/base/text.ts'
import { VERSION } from '../../shared/base/version.ts'
import { BackendFault } from './fault.ts'
import { type Launch, Program } from './program.ts'

/** Under the minute after which hosts give up on a call, so that the error still reaches the model. */
const DEFAULT_TIMEOUT_SECONDS = 45
const MAX_TIMEOUT_SECONDS = 3600
const HELLO = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'offshoot', version: VERSION } }

export interface Reply {
  isError: boolean
  text: string
  data: unknown
}

interface RpcResponse {
  id?: number
  method?: string
  result?: { isError?: boolean; content?: { text?: string }[]; structuredContent?: unknown }
  error?: { message?: string }
}

export class Link {
  readonly launch: Launch
  readonly #program: Program
  readonly #waiting = new Map<number, Waiter>()
  #greeting?: Promise<unknown>
  #lastId = 0

  constructor(launch: Launch) {
    this.launch = launch
    this.#program = new Program(launch, 'mcp')
    createInterface({ input: this.#program.child.stdout }).on('line', line => this.#receive(line))
    void this.#program.gone.then(({ fault }) => this.#failAll(fault))
  }

  get isOpen(): boolean {
    return this.#program.isRunning
  }

  /** A call that takes too long ends the program. `slowCommand` is what the user should then run. */
  async call(tool: string, input: object, slowCommand: string): Promise<Reply> {
    const seconds = timeoutSeconds()
    const deadline = setTimeout(() => {
      const detail = `${this.launch.name} gave no answer in ${count(seconds, 'second')} and was stopped`
      this.#failAll(new BackendFault('broken', detail, slowCommand))
      this.close()
    }, seconds * 1000)
    try {
      this.#greeting ??= this.#request('initialize', HELLO).then(() =>
        this.#send({ method: 'notifications/initialized' }),
      )
      await this.#greeting
      const { result, error } = await this.#request('tools/call', { name: tool, arguments: input })
      const text = error?.message ?? result?.content?.[0]?.text ?? ''
      return { isError: !result || !!result.isError, text, data: result?.structuredContent }
    } finally {
      clearTimeout(deadline)
    }
  }

  close(): void {
    this.#program.end()
  }

  #request(method: string, params: object): Promise<RpcResponse> {
    const id = ++this.#lastId
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject })
      if (this.isOpen) this.#send({ id, method, params })
      else void this.#program.gone.then(({ fault }) => reject(fault))
    })
  }

  #send(message: object): void {
    this.#program.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  }

  #receive(line: string): void {
    try {
      const response: RpcResponse = JSON.parse(line)
      if (response.id === undefined || response.method) return
      this.#waiting.get(response.id)?.resolve(response)
      this.#waiting.delete(response.id)
    } catch {
      // Backends and their libraries print banners among their answers.
    }
  }

  #failAll(fault: BackendFault): void {
    for (const { reject } of this.#waiting.values()) reject(fault)
    this.#waiting.clear()
  }
}

interface Waiter {
  resolve(response: RpcResponse): void
  reject(fault: BackendFault): void
}

export function timeoutSeconds(): number {
  const seconds = Number(process.env.OFFSHOOT_BACKEND_TIMEOUT || DEFAULT_TIMEOUT_SECONDS)
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds
  throw new OffshootError(
    'bad-input',
    `OFFSHOOT_BACKEND_TIMEOUT must be a number of seconds up to ${MAX_TIMEOUT_SECONDS}.`,
  )
}
