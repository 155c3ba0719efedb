// The part of DSH's host API that Offshoot uses. No DSH package is imported, so none can be missing or mismatched.

export interface SessionHeader {
  id: string
  cwd?: string
  agentPreset?: string
  origin?: 'subagent'
  parentSession?: string
}

export interface SessionEvent {
  type: string
  data: unknown
}

export interface SessionLog {
  header: SessionHeader
  events: readonly SessionEvent[]
}

export interface LiveSession {
  header: SessionHeader
  events?: readonly SessionEvent[]
}

export interface HostConnection {
  rpc: {
    handle(
      channel: string,
      handler: (endpoint: string, payload: unknown) => Promise<unknown>,
      options: { authority: 'loopback' },
    ): unknown
  }
  fetch?: {
    register?(route: {
      path: string
      methods: string[]
      requestBody: 'buffered'
      fetch(request: Request): Promise<Response>
    }): unknown
  }
}

export interface ToolDefinition {
  name: string
  description: string
  parameters: object
  output: { schema: object; render(input: unknown, value: string): { type: 'text'; text: string }[] }
  execute(input: unknown, call: { agent?: Agent; signal?: AbortSignal }): Promise<string>
}

export interface Agent {
  session: LiveSession
  /** What is done through this context holds for this agent alone. */
  ctx: { tools: { restrict(filter: { deny: string[] }): unknown } }
}

interface OptionalServices {
  connection: HostConnection
  tools: { register(tool: ToolDefinition): unknown }
  sessionTitle: { rename(session: LiveSession, title: string): unknown }
  permissionPresets: {
    names: readonly string[]
    resolve(name: string): { sandbox: string; approval: string }
    set(session: LiveSession, name: string): unknown
  }
}

export interface HostContext {
  sessions: { get(id: string): LiveSession | undefined }
  sessionQuery: {
    readSession(id: string): Promise<{ session: SessionHeader; events: readonly SessionEvent[] }>
    observeSession?(id: string, options: { projectionMode: 'none' }): Promise<SessionLog & Disposable>
  }
  logger: { warn(message: string): void }
  get<Name extends keyof OptionalServices>(name: Name): OptionalServices[Name] | undefined
  /** Runs `use` once these services exist, which may be never. */
  inject(names: string[], use: (ctx: HostContext & OptionalServices) => void): unknown
  on(name: 'session/event', listener: (session: LiveSession, event: SessionEvent) => void): unknown
  on(name: 'agent/created', listener: (event: { agent: Agent }) => void): unknown
  effect(start: () => () => unknown): unknown
}
