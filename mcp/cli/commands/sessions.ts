import { Command } from 'commander'
import { formatBytes } from '../../../shared/base/limits.ts'
import { clip } from '../../../shared/base/text.ts'
import { type HostSession, hostSessions } from '../../../shared/branches/session/host-sessions.ts'
import { scopeOf } from '../../../shared/tools/caller.ts'
import { folderCaller } from '../caller.ts'
import { examples, wholeNumber } from '../options.ts'
import { jsonOption, type OutputOptions, print, say } from '../output.ts'
import { table } from '../table.ts'

interface Options extends OutputOptions {
  limit?: number
}

const HEADER = ['SESSION', 'HOST', 'AGE', 'SIZE', 'BRANCH', 'TITLE']
const SCREENFUL = 20
/** Codex's ids start with the time, and this much of one holds the millisecond. */
const SHORT_ID_CHARS = 13
const TITLE_CHARS = 60
const MINUTE_MS = 60_000

export const command = new Command('sessions')
  .description("list this project's sessions in all hosts")
  .option('--limit <n>', `only the newest (default: ${SCREENFUL} at a terminal, else all)`, wholeNumber(1))
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples('offshoot sessions', 'offshoot sessions --limit 100', 'offshoot sessions | grep codex'),
  )
  .action(async (options: Options) => {
    const isForScreen = process.stdout.isTTY && !options.json
    const limit = options.limit ?? (isForScreen ? SCREENFUL : Infinity)
    const scope = await scopeOf(folderCaller())
    const found = await hostSessions(scope, limit + 1)
    if (found.length === 0 && !options.json) return say(`No host has a session in ${scope.project.root}.`)

    const value = found.slice(0, limit)
    const rows = value.map(info => [isForScreen ? shortId(info) : info.session.id, ...cellsOf(info)])
    print(options, { value, text: table([HEADER, ...rows], isForScreen ? process.stdout.columns : undefined) })
    if (found.length > limit) say('There are older ones. Raise --limit to see them.')
  })

function shortId({ session }: HostSession): string {
  return session.id.replace(/^session-/, '').slice(0, SHORT_ID_CHARS)
}

function cellsOf({ session, modifiedAt, bytes, branch, title = '' }: HostSession): string[] {
  return [session.host, age(modifiedAt), formatBytes(bytes), branch, clip(title, TITLE_CHARS)]
}

function age(time: number): string {
  const minutes = Math.max(0, Math.floor((Date.now() - time) / MINUTE_MS))
  const hours = Math.floor(minutes / 60)
  if (minutes < 60) return `${minutes} min`
  return hours < 48 ? `${hours} h` : `${Math.floor(hours / 24)} d`
}
