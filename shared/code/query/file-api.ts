import { OffshootError } from '../../base/error.ts'
import { formatBytes, MAX_SOURCE_FILE_BYTES } from '../../base/limits.ts'
import { type Definition, isData } from '../facts.ts'
import { type Declared, parentOf } from '../source.ts'
import { type Context, type Located, locate, oneFile } from './context.ts'

export interface Signature extends Located {
  endLine: number
  /** How many definitions it is inside. */
  depth: number
  signature: string
}

/** Such as a one-line callback in an object that a function passes on. */
const isDetail = ({ local, kind, line, endLine }: Definition): boolean =>
  local === true && (isData(kind) || (kind === 'method' && line === endLine))

function depthOf(declared: Declared): number {
  const parent = parentOf(declared)
  return parent ? 1 + depthOf(parent) : 0
}

export function fileApi(
  { graph, worktree }: Context,
  input: { file: string },
): { path: string; signatures: Signature[] } {
  const path = oneFile(worktree, input.file)
  const file = graph.file(path)
  if (!file)
    throw new OffshootError(
      'unreadable',
      `${path} is not in a language that the code graph reads. find_all can search it.`,
    )
  if (file.skipped === 'too-large') {
    throw new OffshootError(
      'too-large',
      `${path} is larger than ${formatBytes(MAX_SOURCE_FILE_BYTES)}, so it is not indexed.`,
    )
  }
  if (file.skipped)
    throw new OffshootError(
      'unreadable',
      `${path} could not be read as ${file.language.name}: it is binary, or UTF-16 with no byte-order mark, or may not be opened, or its parser failed.`,
    )
  const signatures = graph
    .load(file)
    .declared.filter(({ definition }) => !isDetail(definition))
    .flatMap(declared => {
      const { endLine, signature, overloads = [] } = declared.definition
      const first = { ...locate(declared), endLine, signature, depth: depthOf(declared) }
      return [first, ...overloads.map(overload => ({ ...first, ...overload }))]
    })
  return { path, signatures: signatures.sort((a, b) => a.line - b.line) }
}
