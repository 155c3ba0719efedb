import { Command } from 'commander'
import type { SessionSettings, Target } from '../../../shared/launch/targets.ts'
import { scopeOf } from '../../../shared/tools/caller.ts'
import { findUnsent } from '../../../shared/tools/open-fork.ts'
import { folderCaller } from '../caller.ts'
import { openAndReport, targetOption } from '../opening.ts'
import { examples } from '../options.ts'
import { jsonOption, type OutputOptions, print } from '../output.ts'

interface Options extends OutputOptions, SessionSettings {
  to?: Target | 'stdout'
}

export const command = new Command('open')
  .description("open a branch's unsent draft in a host")
  .argument('<branch>', 'a name or id')
  .addOption(targetOption('where to open it, if not in the host that it came from'))
  .option('--model <model>', "Claude Code's model (default: the parent session's)")
  .option('--permission-mode <mode>', "Claude Code's permission mode (default: the parent session's)")
  .addOption(jsonOption().conflicts('to'))
  .addHelpText('after', examples('offshoot open try-redis', 'offshoot open try-redis --to cursor'))
  .action(async (branch: string, { to, json, ...settings }: Options) => {
    const scope = await scopeOf(folderCaller())
    if (to !== 'stdout' && !json) return openAndReport(scope, branch, to, settings)
    const { draft } = await findUnsent(scope, branch)
    return print({ json }, { value: draft, text: draft.text })
  })
