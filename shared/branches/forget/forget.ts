// Erasing for good: from the nodes, the drafts and the database's files, and from every later read of a log.
import { OffshootError } from '../../base/error.ts'
import type { SessionRef } from '../../transcript/turn.ts'
import { silence } from '../merge/doorbell.ts'
import { slug } from '../names.ts'
import type { Scope } from '../scope.ts'
import { refOf } from '../session/sessions.ts'
import type { Branch, Session } from '../store/rows.ts'
import { forgetName, forgetTitle, isNamedAfterTitle } from './labels.ts'
import { copyDetector, ERASED, erasePassages, fingerprintOf, lettersOf, MIN_LETTERS, sieveFor } from './passage.ts'
import { eraseTraces } from './session-traces.ts'
import { dropLines, HANDOFFS, JSON_COLUMNS, ORIGINALS, rewrite } from './stored-texts.ts'
import { buryPassage, burySession, eraseIn } from './tombstones.ts'

/** Erases a passage from every project, and returns how many stored texts held it. */
export function forgetPassage(scope: Scope, passage: string): number {
  const letters = lettersOf(passage)
  if (letters.length < MIN_LETTERS) {
    throw new OffshootError('bad-input', `A passage to forget needs at least ${MIN_LETTERS} letters or digits.`)
  }
  const fingerprint = fingerprintOf(letters)
  // With the words at hand, most texts are ruled out faster than by their hashes.
  const erase = (text: string): string =>
    lettersOf(text).includes(letters) ? erasePassages(text, [fingerprint]) : text
  const sharesLetters = copyDetector([letters])
  const holdsPart = (text: string): boolean => sharesLetters(lettersOf(erase(text)))
  const mayChange = sieveFor(letters)

  return erasing(scope, () => {
    buryPassage(scope, fingerprint)
    return (
      relabel(scope, label => (holdsPart(label) ? '' : erase(label))) +
      rewrite(scope, ORIGINALS, erase, { mayChange }) +
      rewrite(scope, JSON_COLUMNS, json => JSON.stringify(eraseIn(JSON.parse(json), erase)), { mayChange }) +
      rewrite(scope, HANDOFFS, text => erase(dropLines(scope, text, holdsPart)), { mayChange })
    )
  })
}

/** Erases from every project a session's messages and notes, and the lines that digests and summaries took from it. */
export function forgetSession(scope: Scope, ref: SessionRef): number {
  const { store } = scope
  return erasing(scope, () => {
    burySession(scope, ref)
    let erased = 0
    for (const session of store.all<Session>(
      'SELECT * FROM sessions WHERE host = ? AND hostId = ?',
      ref.host,
      ref.id,
    )) {
      erased += eraseTraces(scope, session)
      erased += store.run(`DELETE FROM nodes WHERE sessionId = ? AND kind = 'note'`, session.id)
      // The nodes stay as empty links, because descendants hang on them.
      erased += store.run('UPDATE nodes SET text = ?, detail = NULL WHERE sessionId = ?', ERASED, session.id)
    }
    return erased
  })
}

/** Erases the project with all its branches, and returns how many nodes it had. */
export function forgetProject(scope: Scope): number {
  const { store, projectId } = scope
  return erasing(scope, () => {
    for (const session of store.all<Session>('SELECT * FROM sessions WHERE projectId = ?', projectId)) {
      burySession(scope, refOf(session))
      silence(refOf(session))
    }
    const nodes = store.run(
      'DELETE FROM nodes WHERE branchId IN (SELECT id FROM branches WHERE projectId = ?)',
      projectId,
    )
    store.run('DELETE FROM projects WHERE id = ?', projectId)
    return nodes
  })
}

function erasing({ store }: Scope, change: () => number): number {
  const erased = store.write(change)
  store.purge()
  return erased
}

function relabel(scope: Scope, erase: (label: string) => string): number {
  let changed = 0
  for (const branch of scope.store.all<Branch>('SELECT * FROM branches WHERE parentId IS NOT NULL')) {
    const { name, title } = branch
    // A name is cut short, and so can hold too little of a passage to be known by.
    const holdsStart = isNamedAfterTitle(branch) && slug(erase(title)) !== slug(title)
    if (holdsStart || erase(name) !== name) changed += forgetName(scope, branch)
    if (erase(title) !== title) changed += forgetTitle(scope, branch)
  }
  return changed
}
