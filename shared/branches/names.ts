import { OffshootError } from '../base/error.ts'
import { clip, oneLine } from '../base/text.ts'
import { redact } from '../transcript/redaction.ts'
import type { Scope } from './scope.ts'

const MAX_NAME_CHARS = 80
const MAX_TITLE_CHARS = 120
const SLUG_CHARS = 32

/** A name that the user gave, checked to be usable and free. */
export function checkedName(scope: Scope, given: string): string {
  const name = singleLine(given).normalize()
  if (!name) throw new OffshootError('bad-input', 'A branch name cannot be empty.')
  if (name.startsWith('-')) {
    throw new OffshootError('bad-input', 'A branch name cannot start with "-": commands would read it as an option.')
  }
  if (name.length > MAX_NAME_CHARS) {
    throw new OffshootError(
      'too-large',
      `A branch name has at most ${MAX_NAME_CHARS} characters; this has ${name.length}.`,
    )
  }
  if (isTaken(scope, name)) {
    throw new OffshootError('conflict', `${scope.project.name} already has a branch "${name}". Choose another name.`)
  }
  return name
}

/** A free name made from the first words of what the branch is about. */
export function nameFor(scope: Scope, subject: string): string {
  const stem = slug(subject) || 'branch'
  let name = stem
  for (let number = 2; isTaken(scope, name); number++) name = `${stem}-${number}`
  return name
}

export function titleFor(subject: string): string {
  return clip(singleLine(subject), MAX_TITLE_CHARS)
}

/** Only letters and digits of any script, joined by hyphens: safe in a file name and on a command line. */
export function slug(text: string): string {
  const words =
    text
      .slice(0, MAX_TITLE_CHARS)
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  // A name that had to be cut should not end on a small word such as "to" or "the".
  return clip(words.join(' '), SLUG_CHARS)
    .replace(/(?: [a-z]{1,3})*…$/, '')
    .replaceAll(' ', '-')
}

function singleLine(text: string): string {
  return oneLine(redact(text).replace(/\p{Cc}/gu, ' '))
}

function isTaken({ store, projectId }: Scope, name: string): boolean {
  return !!store.get(`SELECT 1 FROM branches WHERE projectId = ? AND name = ? AND state != 'deleted'`, projectId, name)
}
