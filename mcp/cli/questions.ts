// Asking the person at the terminal.
import { OffshootError } from '../../shared/base/error.ts'

export function canAsk(): boolean {
  return !!process.stdin.isTTY && !!process.stderr.isTTY
}

/** Gives nothing when the person presses Ctrl-C or Ctrl-D instead. */
export async function readAnswer(question: string, { isSecret = false } = {}): Promise<string | undefined> {
  const { createInterface } = await import('node:readline')
  // With no output, the keys are not shown.
  const output = isSecret ? undefined : process.stderr
  const terminal = createInterface({ input: process.stdin, output, terminal: true, prompt: `${question} ` })
  if (isSecret) process.stderr.write(`${question} `)
  else terminal.prompt()

  const { value: line } = await terminal[Symbol.asyncIterator]().next()
  terminal.close()
  if (isSecret || line === undefined) process.stderr.write('\n')
  return line?.trim()
}

/** Throws when the person gives up. */
export async function ask(question: string): Promise<string> {
  const answer = await readAnswer(question)
  if (answer === undefined) throw cancelled()
  return answer
}

/** Throws unless the person agrees, now or with `--yes`. */
export async function confirm(question: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes) return
  if (!canAsk()) throw new OffshootError('bad-input', `${question} Add --yes to confirm.`)
  if (!/^y(es)?$/i.test(await ask(`${question} [y/N]`))) throw cancelled()
}

function cancelled(): OffshootError {
  return new OffshootError('conflict', 'Cancelled. Nothing was changed.')
}
