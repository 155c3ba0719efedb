import * as z from 'zod'
import { OffshootError } from '../base/error.ts'
import { clip, count, oneLine } from '../base/text.ts'
import { latestMarks } from '../branches/isolation.ts'
import { waitingMerges } from '../branches/merge/delivery.ts'
import { notesOn } from '../branches/notes.ts'
import { branchCount } from '../branches/tree.ts'
import { redact } from '../transcript/redaction.ts'
import { scopeOf } from './caller.ts'
import { isOn } from './connection.ts'
import { GUIDANCE, PRACTICES } from './guidance.ts'
import { renderWhereabouts, whereaboutsOf } from './position.ts'
import { mergeLabel } from './rendering.ts'
import { defineTool } from './tool.ts'
import { fitsProject, TOOLSET_NAMES, TOOLSETS } from './toolsets.ts'

const LATEST_MARKS = 5
const MARK_CHARS = 300

export const getContextOverview = defineTool({
  name: 'get_context_overview',
  toolset: 'branches',
  description: 'Where this session stands: branch, latest decisions, waiting merges, toolsets that are off.',
  effect: 'reads',
  input: {},
  async run(_input, caller) {
    const scope = await scopeOf(caller)
    const whereabouts = await whereaboutsOf(scope)
    const { connection, project } = caller
    return {
      ...whereabouts,
      branches: branchCount(scope),
      decisions: latestMarks(scope, whereabouts.branch.id, LATEST_MARKS).map(mark => mark.text),
      waiting: scope.session ? waitingMerges(scope, scope.session) : [],
      toolsetsOff: connection.onChange ? TOOLSET_NAMES.filter(toolset => !isOn(connection, toolset, project)) : [],
    }
  },
  render: ({ branches, decisions, waiting, toolsetsOff, ...whereabouts }) =>
    [
      renderWhereabouts(whereabouts),
      `The project has ${count(branches, 'branch', 'branches')}.`,
      ...list(
        'Latest notes and merges (recall finds the rest):',
        decisions.map(text => clip(oneLine(text), MARK_CHARS)),
      ),
      ...list('Merges waiting for this session:', waiting.map(mergeLabel)),
      ...list(
        'Toolsets that are off (enable_toolset turns one on):',
        toolsetsOff.map(name => `${name}: ${TOOLSETS[name]}`),
      ),
    ].join('\n'),
})

export const enableToolset = defineTool({
  name: 'enable_toolset',
  toolset: 'branches',
  description: 'List more tools.',
  effect: 'writes',
  input: { name: z.enum(TOOLSET_NAMES) },
  async run({ name }, { connection, project }) {
    if (!fitsProject(name, project)) {
      throw new OffshootError('conflict', `The ${name} toolset needs a git repository, and ${project.root} is not one.`)
    }
    connection.toolsets.add(name)
    connection.onChange?.()
    return { name }
  },
  render: ({ name }) => `The ${name} toolset is on: ${TOOLSETS[name]}.`,
})

export const getWorkflowPrompt = defineTool({
  name: 'get_workflow_prompt',
  toolset: 'branches',
  description: 'How to work with branches.',
  effect: 'reads',
  input: {},
  run: async () => GUIDANCE,
  render: text => text,
})

export const suggestBranchWorkflow = defineTool({
  name: 'suggest_branch_workflow',
  toolset: 'branches',
  description: 'Suggest the next steps from where this session stands.',
  effect: 'reads',
  input: { goal: z.string().optional() },
  async run({ goal }, caller) {
    const scope = await scopeOf(caller)
    const whereabouts = await whereaboutsOf(scope)
    const { fork, recall, note, merge, honesty } = PRACTICES
    const start = goal ? `${fork} Its goal: ${clip(oneLine(redact(goal)), MARK_CHARS)}` : fork
    const isUnderWay = !!whereabouts.parent && whereabouts.branch.state !== 'merged'
    const hasNotes = notesOn(scope, whereabouts.branch.id).length > 0
    const steps = isUnderWay
      ? [...(goal ? [start] : []), recall, ...(hasNotes ? [] : [note]), merge]
      : [start, note, merge]
    return { ...whereabouts, steps, caution: honesty }
  },
  render: ({ steps, caution, ...whereabouts }) =>
    [renderWhereabouts(whereabouts), ...steps.map((step, index) => `${index + 1}. ${step}`), caution].join('\n'),
})

function list(heading: string, items: string[]): string[] {
  return items.length > 0 ? [heading, ...items.map(item => `- ${item}`)] : []
}
