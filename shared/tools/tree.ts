import * as z from 'zod'
import { clip, count } from '../base/text.ts'
import { locate } from '../branches/session/active-branch.ts'
import type { BranchId } from '../branches/store/ids.ts'
import { branchCount, type TalliedBranch, talliedTree } from '../branches/tree.ts'
import { scopeOf } from './caller.ts'
import { defineTool } from './tool.ts'

const DEFAULT_LIMIT = 20
const TITLE_CHARS = 60

export interface Listing {
  project: string
  activeId?: BranchId
  branches: TalliedBranch[]
  /** Older branches that the limit left out. */
  omitted: number
}

export const listBranches = defineTool({
  name: 'list_branches',
  toolset: 'branches',
  description: "Show the project's branch tree.",
  effect: 'reads',
  paged: true,
  input: { limit: z.int().min(1).optional().describe(`Newest branches; default ${DEFAULT_LIMIT}`) },
  async run({ limit = DEFAULT_LIMIT }, caller): Promise<Listing> {
    const scope = await scopeOf(caller)
    const activeId = (await locate(scope)).branch.id
    const branches = await talliedTree(scope, { newest: limit, including: activeId })
    return { project: scope.project.name, activeId, branches, omitted: branchCount(scope) - branches.length }
  },
  render: renderTree,
})

export function renderTree({ project, activeId, branches, omitted }: Listing): string {
  const lastChild = new Map(branches.map(({ parentId, id }) => [parentId, id]))
  const indents = new Map<BranchId | null, string>()
  const lines = branches.map(branch => {
    const { id, parentId, name } = branch
    const indent = indents.get(parentId) ?? ''
    const [twig, below] = !parentId ? ['', ''] : lastChild.get(parentId) === id ? ['└─ ', '   '] : ['├─ ', '│  ']
    indents.set(id, indent + below)
    return `${indent}${twig}${name}${id === activeId ? ' *' : ''}${describe(branch)}`
  })
  const legend = activeId ? ' (* is the active one)' : ''
  const more =
    omitted > 0 ? [`… and ${count(omitted, 'older branch', 'older branches')}. Raise the limit to see them.`] : []
  return [`Branches of ${project}${legend}:`, ...lines, ...more].join('\n')
}

function describe({ parentId, state, title, hosts, notes, waitingMerges, unsentDrafts }: TalliedBranch): string {
  const facts = [
    parentId && (state === 'draft' ? 'draft, not sent' : state),
    state !== 'draft' && unsentDrafts > 0 && count(unsentDrafts, 'unsent draft'),
    waitingMerges > 0 && `${count(waitingMerges, 'merge')} waiting`,
    notes > 0 && count(notes, 'note'),
    ...hosts,
  ].filter(Boolean)
  return (facts.length > 0 ? `  [${facts.join(', ')}]` : '') + (title && `  ${clip(title, TITLE_CHARS)}`)
}
