import { Command } from 'commander'
import { findProject } from '../../../shared/base/project.ts'
import { openLink } from '../../../shared/launch/link.ts'
import { DEFAULT_HOST, DEFAULT_PORT } from '../../dashboard/address.ts'
import { examples, wholeNumber } from '../options.ts'
import { jsonOption, type OutputOptions, print, say } from '../output.ts'

interface Options extends OutputOptions {
  port?: number
  host: string
  open: boolean
}

export const command = new Command('dashboard')
  .description("see every branch, and Offshoot's activity and health, in a browser")
  .option('--port <n>', `0 takes any (default: the first free one from ${DEFAULT_PORT})`, wholeNumber(0, 65_535))
  .option('--host <address>', 'the address to listen on', DEFAULT_HOST)
  .option('--no-open', 'do not open a browser')
  .addOption(jsonOption())
  .addHelpText('after', examples('offshoot dashboard', 'offshoot dashboard --port 0 --no-open'))
  .action(async ({ json, port, host, open }: Options) => {
    const { startDashboard } = await import('../../dashboard/server.ts')
    const { url, singleUseUrl } = await startDashboard({ host, port, project: findProject(process.cwd()) })
    // As a container's first process, Node ignores the signals that it has no handler for.
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(0))
    print({ json }, { value: { url }, text: url })
    say('The dashboard is running. Whoever has this address can read your chats. Ctrl+C stops it.')
    if (open && !(await openLink(singleUseUrl))) say('No browser could be opened. Open the address yourself.')
  })
