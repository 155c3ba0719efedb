import { Command, Option } from 'commander'
import { abandonBranch } from '../../../shared/branches/manage.ts'
import { type MergeRequest, type MergeResult, proposeMerge, recordMerge } from '../../../shared/branches/merge/merge.ts'
import { acceptMerge, getMerge, withdrawLastMerge, withdrawMerge } from '../../../shared/branches/merge/merges.ts'
import type { Scope } from '../../../shared/branches/scope.ts'
import { locate } from '../../../shared/branches/session/active-branch.ts'
import { scopeOf } from '../../../shared/tools/caller.ts'
import { codeFactsOf } from '../../../shared/tools/code/facts.ts'
import { mergeHeadline } from '../../../shared/tools/merge.ts'
import { place } from '../../../shared/tools/rendering.ts'
import { sessionCaller } from '../caller.ts'
import { askVerdict, willAsk } from '../merge-review.ts'
import { examples, sessionOption } from '../options.ts'
import { jsonOption, type OutputOptions, print, say } from '../output.ts'

interface Options extends OutputOptions {
  session?: string
  into?: string
  summary?: string
  edit?: boolean
  yes?: boolean
  withdraw?: boolean
  abandon?: string
}

const MERGING_OPTIONS = ['into', 'summary', 'edit']

export const command = new Command('merge')
  .description("review a branch's summary and send it back to its parent")
  .argument('[branch]', "a name or id (default: the session's active branch)")
  .option('--into <branch>', 'the target (default: the parent)')
  .option('--summary <text>', 'use this summary instead of a drafted one')
  .option('--edit', 'open the summary in $EDITOR first')
  .option('-y, --yes', 'do not ask (the default when there is no terminal)')
  .addOption(
    new Option('--withdraw', 'take back the last merge, if it is not delivered yet').conflicts([
      ...MERGING_OPTIONS,
      'abandon',
    ]),
  )
  .addOption(new Option('--abandon <reason>', 'close the branch unmerged, and log why').conflicts(MERGING_OPTIONS))
  .addOption(sessionOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'offshoot merge',
      'offshoot merge try-redis --edit',
      'offshoot merge try-redis --abandon "no faster than Postgres"',
    ),
  )
  .action(async (branch: string | undefined, options: Options) => {
    const scope = await scopeOf(await sessionCaller({ ...options, branch }))
    if (options.withdraw) return withdraw(scope, branch, options)
    if (options.abandon !== undefined) return abandon(scope, branch, options.abandon, options)

    const request = { branch, target: options.into, summary: options.summary }
    if (options.edit || willAsk(options)) return review(scope, request, options)
    return report(await recordMerge(scope, request, codeFactsOf(scope.project)), options)
  })

/** The draft fixes the range under review, so work that arrives meanwhile is left for the next merge. */
async function review(scope: Scope, request: MergeRequest, options: Options): Promise<void> {
  const startedAt = Date.now()
  const proposal = await proposeMerge(scope, request, codeFactsOf(scope.project))
  if (proposal.isRepeat) return report(proposal, options)
  const { id, source, createdAt } = proposal.merge
  const wasWaiting = createdAt < startedAt
  try {
    const verdict = await askVerdict(proposal.merge, options)
    switch (verdict.choice) {
      case 'merge':
        return report({ ...proposal, merge: acceptMerge(scope, id, verdict.summary) }, options)
      case 'abandon':
        return await abandon(scope, source.id, verdict.reason, options)
      case 'decline':
        return say(`Nothing was merged.${wasWaiting ? ' The draft still waits; --withdraw drops it.' : ''}`)
    }
  } finally {
    // However the review ends, it leaves no draft of its own waiting in the parent's session.
    if (!wasWaiting && getMerge(scope, id)?.state === 'drafted') withdrawMerge(scope, id)
  }
}

function report(result: MergeResult, options: Options): void {
  const isOnScreen = willAsk(options) && process.stdout.isTTY
  const summary = result.isRepeat || isOnScreen ? '' : result.merge.summary
  print(options, { value: result, text: `${mergeHeadline(result)}\n\n${summary}` })
}

async function withdraw(scope: Scope, named: string | undefined, options: Options): Promise<void> {
  const { branch } = await locate(scope, named)
  const value = withdrawLastMerge(scope, branch)
  print(options, {
    value,
    text: `Withdrew the merge of "${branch.name}" into ${place(scope.project.name, value.target.name)}.`,
  })
}

async function abandon(scope: Scope, named: string | undefined, reason: string, options: Options): Promise<void> {
  const value = await abandonBranch(scope, (await locate(scope, named)).branch, reason)
  print(options, { value, text: `Logged on ${place(value.project, value.branch)}:\n${value.note.text}` })
}
