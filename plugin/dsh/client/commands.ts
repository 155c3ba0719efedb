// The slash commands. They run in the page: DSH would write a host-side command and its words into the session's log.
import type { CommandClaim, TriggerSource } from './dsh.ts'
import { openDraft } from './forking.ts'
import { offerMerge } from './merging.ts'
import type { Page } from './page.ts'

/** Returns what to tell the user. If it throws, the typed line stays in the composer. */
type Command = (page: Page, sessionId: string, words: string) => Promise<string | undefined>

const COMMANDS = {
  async offshoot(page, sessionId, goal) {
    const draft = await page.call(sessionId, 'fork', { goal })
    return afterwards(page, sessionId, () => openDraft(page, sessionId, draft))
  },
  async merge(page, sessionId, summary) {
    const proposal = await page.call(sessionId, 'proposeMerge', { summary: summary || undefined })
    return afterwards(page, sessionId, () => offerMerge(page, sessionId, proposal))
  },
  async note(page, sessionId, content) {
    const { project, branch } = await page.call(sessionId, 'note', { content })
    return page.wording.noteSaved(project, branch)
  },
} satisfies Record<string, Command>

export type CommandName = keyof typeof COMMANDS

const NAMES = Object.keys(COMMANDS) as CommandName[]

export function commandSource(page: Page): TriggerSource {
  const claimOf = (sessionId: string, token: string | undefined): { claim: CommandClaim } | undefined => {
    const name = NAMES.find(known => `/${known}` === token)
    return name && { claim: claim(page, sessionId, name) }
  }
  return {
    trigger: '/',
    name: 'Offshoot',
    order: 1,
    candidates: async (_session, { query, position }) =>
      NAMES.filter(name => position === 'leading' && name.startsWith(query.toLowerCase())).map(name => ({
        name,
        description: page.wording.commands[name].description,
      })),
    onPick: ({ candidate, session }) => claimOf(session.sessionId, `/${candidate.name}`),
    matchSpace: ({ sessionId }, token) => claimOf(sessionId, token),
    matchEnter: async ({ sessionId }, line) => claimOf(sessionId, line.trim().split(/\s/, 1)[0]),
  }
}

function claim(page: Page, sessionId: string, name: CommandName): CommandClaim {
  return {
    token: `/${name} `,
    hint: page.wording.commands[name].hint,
    async submit(words) {
      try {
        return { kind: 'success', text: await COMMANDS[name](page, sessionId, words.trim()) }
      } catch (error) {
        return { kind: 'error', text: page.wording.failed(page.explain(error)) }
      }
    },
  }
}

/** Leaves the session only after DSH has cleared the command from its composer, or the line would come back. */
function afterwards(page: Page, sessionId: string, work: () => Promise<void>): undefined {
  setTimeout(() => page.act(sessionId, 'command', work))
}
