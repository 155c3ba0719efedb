// The part of Claude Code's mod API that Offshoot uses.

export interface Message {
  role: 'user' | 'assistant'
  uuid?: string
}

export interface Engine {
  agent: { list(): Promise<{ status: string }[]> }
  clock: { after(ms: number, action: () => unknown): void }
  command: {
    list(): Promise<{ name: string; plugin?: string }[]>
    register(command: { name: string; description: string; argumentHint?: string }): Promise<unknown>
    run(run: { command: string; args?: string }): Promise<unknown>
  }
  process: {
    run(
      argv: string[],
      init: { stdin: string; timeoutMs: number },
    ): Promise<{ exitCode: number; stdout: string; stderr: string }>
  }
  prompt: {
    read(): Promise<{ text: string }>
    fill(fill: { text: string; mode?: 'replace' | 'append' | 'insert' }): Promise<{ isFilled: boolean }>
  }
  session: {
    id(): Promise<string>
    root(): Promise<string>
    messages(range?: { last: number }): Promise<Message[]>
  }
  turn: { abort(turn: { turnId: string }): Promise<void> }
  ui: {
    ask(question: string, options: { header: string; options: string[] }): Promise<string>
    invalidate(event: 'ui.render'): void
    log(text: string): void
    resolve(event: Events['ui.render']): { Box: unknown; Button: unknown }
  }
}

export interface Events {
  'session.start': { surface: string | null }
  'classic.SessionStart': object
  'turn.start': { turnId: string; agentId?: string }
  'turn.complete': { agentId?: string }
  'command.describe': { command: string }
  'command.run': { command: string; args: string }
  'tool.call': { tool: string }
  'ui.render': { surface: string; props: { hasSurvey: boolean; isWorking: boolean } }
}

type Next<Event> = (event: Event) => Promise<Record<string, unknown>>

type Handler<Event> = ($: Engine, event: Event, next: Next<Event>) => Promise<unknown>

export interface On {
  <Name extends keyof Events>(name: Name, handler: Handler<Events[Name]>): void
  <Name extends keyof Events>(name: Name, matcher: object, handler: Handler<Events[Name]>): void
}
