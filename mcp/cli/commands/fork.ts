import { Command } from 'commander'
import type { Target } from '../../../shared/launch/targets.ts'
import { scopeOf } from '../../../shared/tools/caller.ts'
import { forkHeadline, forkSession } from '../../../shared/tools/fork.ts'
import { callTool } from '../../../shared/tools/gate.ts'
import { transcriptCaller } from '../caller.ts'
import { openAndReport, targetOption } from '../opening.ts'
import { examples, maxCharsOption, SESSION_HELP } from '../options.ts'
import { jsonOption, type OutputOptions, print, say } from '../output.ts'
import { chosenTranscript } from '../transcript-choice.ts'

interface Options extends OutputOptions {
  goal?: string
  name?: string
  at?: string
  continue?: boolean
  maxChars?: number
  to: Target | 'stdout'
}

export const command = new Command('fork')
  .description('fork a session into a branch, with its digest as an unsent draft')
  .argument('[session]', SESSION_HELP)
  .option('--goal <text>', 'what the new session is for')
  .option('--name <name>', "the branch's name (default: from the goal)")
  .option('--at <message>', 'fork from an earlier message id or turn number')
  .option('--continue', 'stay on the same branch, for a chat that is merely full')
  .addOption(targetOption('where to open the draft').default('stdout'))
  .addOption(maxCharsOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'offshoot fork --goal "try Redis for the queue" --to claude',
      'offshoot fork --at 12 --name second-try',
      'offshoot fork --continue --to clipboard',
    ),
  )
  .action(async (session: string | undefined, { json, maxChars, to, ...request }: Options) => {
    const caller = transcriptCaller(await chosenTranscript(session))
    const { value } = await callTool(forkSession, { ...request, max_chars: maxChars }, caller)
    say(forkHeadline(value))
    if (json || to === 'stdout') print({ json }, { value, text: value.digest })
    if (to !== 'stdout') await openAndReport(await scopeOf(caller), value.forkId, to)
    else if (!json && process.stdout.isTTY) say(`\nPaste that into a new chat, or run: offshoot open ${value.forkId}`)
  })
