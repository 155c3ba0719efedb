// A session's turns as a chain of nodes, and back.
import { clip } from '../../base/text.ts'
import type { Entry, Turn } from '../../transcript/turn.ts'
import { derivedId, type NodeId } from '../store/ids.ts'
import type { Node, Session } from '../store/rows.ts'

const MAX_COMMAND_CHARS = 300

/** An entry gets the same id on every read, whether or not it is ever stored. `base` is the node before the first. */
export function toChain(turns: Turn[], session: Session, base: Node | undefined): Node[] {
  const chain: Node[] = []
  let parentId = base?.id ?? null
  for (const turn of turns) {
    for (const entry of turn.entries) {
      const id: NodeId = derivedId(parentId ?? '', String(session.id), entry.id ?? entry.text)
      chain.push({
        id,
        parentId,
        branchId: session.branchId,
        sessionId: session.id,
        turn: (base?.turn ?? 0) + turn.number,
        kind: entry.kind === 'handoff' ? entry.form : entry.kind,
        time: entry.time === undefined ? null : Math.round(entry.time),
        detail: detailOf(entry),
        text: entry.text,
      })
      parentId = id
    }
  }
  return chain
}

/** Marks belong to no turn and are left out. */
export function toTurns(nodes: Node[]): Turn[] {
  const turns: Turn[] = []
  let previous: Node | undefined
  for (const node of nodes) {
    const entry = toEntry(node)
    if (!entry) continue
    if (node.turn === previous?.turn && node.sessionId === previous.sessionId) turns.at(-1)?.entries.push(entry)
    else turns.push({ number: node.turn, entries: [entry] })
    previous = node
  }
  return turns
}

function detailOf(entry: Entry): string | null {
  switch (entry.kind) {
    case 'prompt':
      return JSON.stringify({ via: entry.via, question: entry.question })
    case 'action': {
      const { verb, outcome, paths, todos, isTyped } = entry
      const command = entry.command && clip(entry.command, MAX_COMMAND_CHARS)
      return JSON.stringify({ verb, outcome, paths, todos, command, isTyped })
    }
    case 'reply':
    case 'handoff':
      return null
  }
}

function toEntry({ kind, text, detail }: Node): Entry | undefined {
  switch (kind) {
    case 'prompt':
      return { kind, text, via: 'typed', ...JSON.parse(detail ?? '{}') }
    case 'action':
      return { kind, text, verb: 'other', outcome: 'ok', ...JSON.parse(detail ?? '{}') }
    case 'reply':
      return { kind, text }
    case 'digest':
    case 'summary':
      return { kind: 'handoff', form: kind, text }
    case 'note':
    case 'merge':
      return undefined
  }
}
