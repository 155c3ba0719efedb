import { OffshootError } from '../base/error.ts'
import { createDemo, demoScope, resetDemo } from '../branches/demo.ts'
import { notesOn } from '../branches/notes.ts'
import { branchCount, talliedTree } from '../branches/tree.ts'
import { storeOf } from './caller.ts'
import { exportBranch, renderExported, SHOW_THE_PATH } from './export.ts'
import { defineTool } from './tool.ts'
import { renderTree } from './tree.ts'

export const createDemoData = defineTool({
  name: 'create_demo_data',
  toolset: 'demo',
  description: 'Build a worked example, in a project of its own: a login system with three merged branches.',
  effect: 'writes',
  input: {},
  async run(_input, { connection }) {
    const scope = await createDemo(storeOf(connection))
    const branches = await talliedTree(scope)
    return { project: scope.project.name, branches, conclusion: notesOn(scope, scope.mainId).at(-1)?.text }
  },
  render: ({ conclusion, ...listing }) =>
    `${renderTree({ ...listing, omitted: 0 })}\n\nConclusion on main: ${conclusion}`,
})

export const resetDemoData = defineTool({
  name: 'reset_demo_data',
  toolset: 'demo',
  description: 'Remove the demo project, and nothing else.',
  effect: 'destroys',
  input: {},
  run: async (_input, { connection }) => ({ removedBranches: resetDemo(storeOf(connection)) }),
  render: ({ removedBranches }) =>
    removedBranches > 0 ? 'Removed the project demo. No other project was touched.' : 'There was no demo to remove.',
})

export const exportDemoMarkdown = defineTool({
  name: 'export_demo_markdown',
  toolset: 'demo',
  description: `Write the demo's decision log. ${SHOW_THE_PATH}`,
  effect: 'writes',
  input: {},
  async run(_input, { connection }) {
    const scope = demoScope(storeOf(connection))
    if (branchCount(scope) === 1) throw new OffshootError('empty', 'There is no demo yet. Call create_demo_data first.')
    return exportBranch(scope)
  },
  render: renderExported,
})
