import { homedir } from 'node:os'
import { Command } from 'commander'
import { announceServer } from '../../../shared/activity/presence.ts'
import { findProject, type Project } from '../../../shared/base/project.ts'
import { parseToolsets, TOOLSET_NAMES } from '../../../shared/tools/toolsets.ts'
import { exitWithHost } from '../../server/lifetime.ts'
import { serve } from '../../server/server.ts'
import { examples } from '../options.ts'
import { say } from '../output.ts'

interface Options {
  toolsets?: string
  project?: string
}

export const command = new Command('mcp')
  .description('serve the tools to a host over stdio')
  .option('--toolsets <list>', `the toolsets to list, from ${TOOLSET_NAMES.join(', ')}; or all`)
  .option('--project <dir>', "the project (default: the host's working folder)")
  .addHelpText(
    'after',
    examples('claude mcp add offshoot -- offshoot mcp', 'offshoot mcp --toolsets all --project ~/shop'),
  )
  .action(async (options: Options) => {
    const project = givenProject(options.project)
    await serve({ toolsets: options.toolsets === undefined ? undefined : parseToolsets(options.toolsets), project })
    exitWithHost()
    if (process.stdin.isTTY)
      say('This waits for an MCP host. To add it to one, press Ctrl+C and run `offshoot install HOST`.')
    announceServer({ project: project?.root })
    if (process.env.OFFSHOOT_UI === '1') {
      const { startBesideServer } = await import('../../dashboard/beside-server.ts')
      await startBesideServer(project)
    }
  })

/** The value comes from a host's settings, where no shell expands `~`, and a variable may be left empty or as it is. */
function givenProject(folder = ''): Project | undefined {
  if (/^\s*$|^\$\{.*\}$/.test(folder)) return undefined
  return findProject(folder.replace(/^~(?=$|[\\/])/, homedir))
}
