// Hashes of what was forgotten. The hosts' logs still hold the words, so every read of a log is filtered here.
import type { Entry, SessionRef, Turn } from '../../transcript/turn.ts'
import { linesOf } from '../fork/returned-draft.ts'
import type { Scope } from '../scope.ts'
import { derivedId } from '../store/ids.ts'
import { erasePassages, type Fingerprint } from './passage.ts'

const STRUCTURAL_FIELDS = new Set(['id', 'kind', 'via', 'verb', 'outcome', 'status', 'form', 'markerId'])

export function buryPassage({ store }: Scope, fingerprint: Fingerprint): void {
  store.run('INSERT OR IGNORE INTO forgottenPassages VALUES (@hash, @length, @hint)', fingerprint)
}

/** All that the session has said until now. */
export function burySession(scope: Scope, session: SessionRef): void {
  bury(scope, sessionKey(session))
}

/** A line of a digest or summary, which would otherwise come back from the log of the session that got it. */
export function buryLine(scope: Scope, line: string): void {
  bury(scope, lineKey(line))
}

/** `draft` is the digest that the session is known to have begun with. */
export function withoutForgotten(scope: Scope, session: SessionRef, turns: Turn[], draft?: string): Turn[] {
  const passages = buriedPassages(scope)
  if (passages.length === 0 && !scope.store.get('SELECT 1 FROM forgottenKeys')) return turns

  const forgottenAt = buriedAt(scope, sessionKey(session))
  const isKept = (entry: Entry): boolean => forgottenAt === undefined || (entry.time ?? 0) > forgottenAt
  const cleaned = (entry: Entry, turn: Turn): Entry => {
    // A digest whose markers the user cut is read as a prompt.
    const mayBeDigest = entry.kind === 'prompt' && turn.number === 1
    const stored = entry.kind === 'handoff' ? storedHandoff(scope, entry.markerId) : mayBeDigest ? draft : undefined
    const text = stored === undefined ? entry.text : withoutBuriedLines(scope, entry, stored, passages)
    // An entry with no id is known by its words, so it keeps those as its id, to stay the same node.
    return { ...without(passages, { ...entry, text }), id: entry.id ?? entry.text }
  }
  return turns
    .map(turn => ({ ...turn, entries: turn.entries.filter(isKept).map(entry => cleaned(entry, turn)) }))
    .filter(turn => turn.entries.length > 0)
}

/** For what a digest takes from outside the log, such as the name of a git branch or of a file. */
export function withoutForgottenPassages<Value extends object>(scope: Scope, value: Value): Value {
  return without(buriedPassages(scope), value)
}

/** Erases from every field that holds words. */
export function eraseIn<Value extends object>(value: Value, erase: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (key, field) =>
    typeof field === 'string' && !STRUCTURAL_FIELDS.has(key) ? erase(field) : field,
  )
}

function without<Value extends object>(passages: Fingerprint[], value: Value): Value {
  return passages.length > 0 ? eraseIn(value, text => erasePassages(text, passages)) : value
}

/** A line stays if the store's own copy still has it, or if it was sent after the forgetting, as a new choice. */
function withoutBuriedLines(scope: Scope, { text, time = 0 }: Entry, stored: string, passages: Fingerprint[]): string {
  const spared = new Set(linesOf(stored))
  const isBuried = (form: string): boolean => !spared.has(form) && time <= (buriedAt(scope, lineKey(form)) ?? -1)
  return text
    .split('\n')
    .filter(line => !formsOf(line.trim(), passages).some(isBuried))
    .join('\n')
}

/** A line was buried as the store had it then, which may be after some passages were erased from it. */
function formsOf(line: string, passages: Fingerprint[]): string[] {
  const forms = [line]
  for (const passage of passages) forms.push(erasePassages(forms.at(-1) ?? line, [passage]))
  return [...new Set(forms)]
}

function storedHandoff({ store }: Scope, markerId = ''): string {
  const sql = 'SELECT draft FROM forks WHERE id = @markerId UNION ALL SELECT draft FROM merges WHERE id = @markerId'
  return store.column<string>(sql, { markerId })[0] ?? ''
}

/** In the order in which they were forgotten. */
function buriedPassages({ store }: Scope): Fingerprint[] {
  return store.all('SELECT * FROM forgottenPassages ORDER BY rowid')
}

function bury({ store }: Scope, hash: string): void {
  store.run('INSERT OR REPLACE INTO forgottenKeys VALUES (?, ?)', hash, Date.now())
}

function buriedAt({ store }: Scope, hash: string): number | undefined {
  return store.column<number>('SELECT time FROM forgottenKeys WHERE hash = ?', hash)[0]
}

function sessionKey({ host, id }: SessionRef): string {
  return derivedId('session', host, id)
}

function lineKey(line: string): string {
  return derivedId('line', line.trim())
}
