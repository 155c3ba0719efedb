// Going over a drafted merge with the person at the terminal.
import { OffshootError } from '../../shared/base/error.ts'
import type { MergeView } from '../../shared/branches/merge/merges.ts'
import { edit } from './editor.ts'
import { say } from './output.ts'
import { ask, canAsk } from './questions.ts'

type Verdict = { choice: 'merge'; summary: string } | { choice: 'abandon'; reason: string } | { choice: 'decline' }

const NO_EDIT = 'The editor failed, or left the summary empty.'

export function willAsk({ yes }: { yes?: boolean }): boolean {
  return !yes && canAsk()
}

/** Asks again after any slip, so that none throws away an edit. */
export async function askVerdict(merge: MergeView, options: { edit?: boolean; yes?: boolean }): Promise<Verdict> {
  let summary = options.edit ? edit(merge.summary) : merge.summary
  if (!summary) throw new OffshootError('external', `${NO_EDIT} Nothing was merged.`)
  if (!willAsk(options)) return { choice: 'merge', summary }

  const question = `Merge "${merge.source.name}" into "${merge.target.name}"? [y]es, [e]dit, [a]bandon the branch, [N]o:`
  say(`\n${summary}\n`)
  for (;;) {
    const answer = await ask(question)
    if (/^y(es)?$/i.test(answer)) return { choice: 'merge', summary }
    if (/^(no?)?$/i.test(answer)) return { choice: 'decline' }
    if (/^a(bandon)?$/i.test(answer)) {
      const reason = await ask('Why? (Enter goes back)')
      if (reason) return { choice: 'abandon', reason }
    }
    if (/^e(dit)?$/i.test(answer)) {
      const edited = edit(summary)
      say(edited ? `\n${edited}\n` : `${NO_EDIT} It stays as it was.`)
      summary = edited ?? summary
    }
  }
}
