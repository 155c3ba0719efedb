import { Command } from 'commander'
import { findProject } from '../../../shared/base/project.ts'
import { surroundingsOf } from '../../../shared/branches/fork/workspace.ts'
import { storableText } from '../../../shared/branches/user-text.ts'
import { changedFiles } from '../../../shared/digest/changed-files.ts'
import { makeDigest } from '../../../shared/digest/make-digest.ts'
import { codeFactsOf } from '../../../shared/tools/code/facts.ts'
import { examples, maxCharsOption, SESSION_HELP } from '../options.ts'
import { jsonOption, type OutputOptions, print } from '../output.ts'
import { chosenTranscript } from '../transcript-choice.ts'

interface Options extends OutputOptions {
  goal?: string
  maxChars?: number
}

export const command = new Command('digest')
  .description("print a session's digest; stores nothing")
  .argument('[session]', SESSION_HELP)
  .option('--goal <text>', 'what the next session is for')
  .addOption(maxCharsOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples('offshoot digest', 'offshoot digest chat.jsonl --goal "fix the flaky test" --max-chars 3000'),
  )
  .action(async (session: string | undefined, options: Options) => {
    const transcript = await chosenTranscript(session)
    const { turns } = transcript
    const surroundings = await surroundingsOf(transcript)
    const [worktree] = surroundings.workspace ? surroundings.roots : []
    const code = worktree ? codeFactsOf(findProject(worktree)) : undefined
    const digest = makeDigest(turns, {
      ...surroundings,
      changedSymbols: await code?.changedSymbols(changedFiles(turns, surroundings.roots), turns[0]?.entries[0]?.time),
      parent: 'main',
      goal: options.goal?.trim() ? storableText(options.goal, 'goal') : undefined,
      maxChars: options.maxChars,
    })
    print(options, { value: digest, text: digest.text })
  })
