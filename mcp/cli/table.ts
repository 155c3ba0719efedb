import { clip, displayWidth } from '../../shared/base/text.ts'

/** Lines up rows of cells in columns. A row that is wider than `maxWidth` is cut. */
export function table(rows: string[][], maxWidth?: number): string {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, displayWidth(cell))
  }
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - displayWidth(cell))
  const lines = rows.map(row => row.map(pad).join('  ').trimEnd())
  return (maxWidth ? lines.map(line => fitted(line, maxWidth)) : lines).join('\n')
}

function fitted(line: string, maxWidth: number): string {
  let chars = maxWidth
  while (displayWidth(clip(line, chars)) > maxWidth) chars--
  return clip(line, chars)
}
