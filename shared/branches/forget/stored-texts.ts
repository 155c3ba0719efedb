// Every column that holds words, and how to rewrite one.
import { findClosingMarker } from '../../transcript/marker.ts'
import type { Scope } from '../scope.ts'
import { buryLine } from './tombstones.ts'

const BLANK_OPENING_OR_HEADING = /^\s*$|^🌿|^\p{Extended_Pictographic}.{0,24}$/u

export interface TextColumn {
  table: string
  column: string
  /** Left out, every row. */
  where?: string
}

/** Digests and summaries. They repeat lines of the messages, often shortened. */
export const HANDOFFS: TextColumn[] = [
  { table: 'nodes', column: 'text', where: `kind IN ('digest', 'summary', 'merge')` },
  { table: 'forks', column: 'draft' },
  { table: 'merges', column: 'draft' },
]

export const ORIGINALS: TextColumn[] = [
  { table: 'nodes', column: 'text', where: `kind IN ('prompt', 'reply', 'action', 'note')` },
  { table: 'branches', column: 'abandonReason' },
]

export const JSON_COLUMNS: TextColumn[] = [
  { table: 'nodes', column: 'detail' },
  { table: 'merges', column: 'changedFiles' },
]

export interface Narrowing {
  /** The named ones of the columns' conditions. */
  parameters?: object
  /** False for a text that the change would leave as it is. */
  mayChange?(text: string): boolean
}

/** Returns how many texts changed. */
export function rewrite(
  { store }: Scope,
  columns: TextColumn[],
  change: (text: string) => string,
  { parameters = {}, mayChange = () => true }: Narrowing = {},
): number {
  let changed = 0
  for (const { table, column, where = 'TRUE' } of columns) {
    const sql = `SELECT rowid AS row, ${column} AS text FROM ${table} WHERE ${column} IS NOT NULL AND (${where})`
    const rows: number[] = []
    for (const { row, text } of store.each<{ row: number; text: string }>(sql, parameters))
      if (mayChange(text)) rows.push(row)
    for (const row of rows) {
      const [before = ''] = store.column<string>(`SELECT ${column} FROM ${table} WHERE rowid = ?`, row)
      const after = change(before)
      if (after !== before) changed += store.run(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`, after, row)
    }
  }
  return changed
}

/** Drops lines from a digest or summary for good. Its frame stays, so that the rest can still be read as one. */
export function dropLines(scope: Scope, text: string, isDoomed: (line: string) => boolean): string {
  const lines = text.split('\n')
  const doomed = new Set(lines.filter(line => !isFrame(line) && isDoomed(line)))
  for (const line of doomed) buryLine(scope, line)
  return lines.filter(line => !doomed.has(line)).join('\n')
}

export function isFrame(line: string): boolean {
  return BLANK_OPENING_OR_HEADING.test(line) || !!findClosingMarker(line)
}
