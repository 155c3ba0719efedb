import { Command } from 'commander'
import { OffshootError } from '../../../shared/base/error.ts'
import { count } from '../../../shared/base/text.ts'
import type { Scope } from '../../../shared/branches/scope.ts'
import { noticeSentDrafts } from '../../../shared/branches/session/catch-up.ts'
import { findKnownSession } from '../../../shared/branches/session/sessions.ts'
import { scopeOf } from '../../../shared/tools/caller.ts'
import { type Forgettable, forget } from '../../../shared/tools/forget.ts'
import type { SessionRef } from '../../../shared/transcript/turn.ts'
import { folderCaller } from '../caller.ts'
import { examples } from '../options.ts'
import { jsonOption, type OutputOptions, print, say } from '../output.ts'
import { confirm } from '../questions.ts'
import { chosenTranscript } from '../transcript-choice.ts'

interface Options extends OutputOptions {
  session?: string
  project?: boolean
  yes?: boolean
}

export const command = new Command('forget')
  .description('erase a passage, a session or this project, for good')
  .argument('[passage...]', 'words to erase from every project, however they are spaced or cased')
  .option('--session <session>', "erase a session: a transcript's path, or an id")
  .option('--project', "erase this folder's project with all its branches")
  .option('-y, --yes', 'do not ask')
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'offshoot forget "the staging passphrase is wombat"',
      'offshoot forget --session 3f2a9c',
      'offshoot forget --project --yes',
    ),
  )
  .action(async (words: string[], options: Options) => {
    const passage = words.length > 0 ? words.join(' ') : undefined
    if ([passage, options.session, options.project].filter(given => given !== undefined).length !== 1) {
      throw new OffshootError('bad-input', 'Say one thing to forget: a passage, --session or --project.')
    }
    const scope = await scopeOf(folderCaller())
    const { what, target } = await chooseTarget(scope, passage, options.session)
    await confirm(`Erase ${what} for good?`, options)
    if (process.stderr.isTTY) say('Erasing, and rewriting the database…')
    // A session that was sent a digest holds the words too, and has to be known for that to be filtered.
    await noticeSentDrafts(scope)
    const erased = await forget(scope, target)
    const text = `Erased ${what}: ${count(erased, 'stored text')}. The hosts' own logs and your exports are not touched.`
    print(options, { value: { erased }, text })
  })

async function chooseTarget(
  scope: Scope,
  passage: string | undefined,
  session: string | undefined,
): Promise<{ what: string; target: Forgettable }> {
  if (passage !== undefined) return { what: 'this passage from every project', target: { passage } }
  if (session === undefined) return { what: `the project ${scope.project.root}`, target: { project: true } }
  const ref = await sessionToForget(scope, session)
  return { what: `the ${ref.host} session ${ref.id}`, target: { session: ref } }
}

/** The store may know a session whose log the host has deleted. */
async function sessionToForget(scope: Scope, argument: string): Promise<SessionRef> {
  return findKnownSession(scope, argument) ?? (await chosenTranscript(argument)).session
}
