// The model's tools as DSH lists them. The build supplies the listings, so that DSH starts without loading a tool.
import { findProject } from '../../../shared/base/project.ts'
import type { ToolListing } from '../../../shared/tools/schema.ts'
import { fitsProject } from '../../../shared/tools/toolsets.ts'
import type { Agent, ToolDefinition } from './dsh.ts'
import type { LoadService } from './service.ts'

declare const DSH_TOOL_LISTINGS_JSON: string

const LISTINGS: ToolListing[] = JSON.parse(DSH_TOOL_LISTINGS_JSON)
const PREFIX = 'offshoot_'

export function nativeTools(service: LoadService): ToolDefinition[] {
  return LISTINGS.map(({ name, description, inputSchema }) => ({
    name: PREFIX + name,
    // A digest, and each tool's own text, speak of the tools by their bare names.
    description: `Offshoot's \`${name}\` tool. ${description}`,
    parameters: inputSchema,
    output: { schema: { type: 'string' }, render: (_input, text) => [{ type: 'text', text }] },
    execute: async (input, { agent, signal }) => (await service()).runTool(name, input, agent?.session, signal),
  }))
}

/** One DSH serves many folders, and the code tools are of use only in a repository. */
export function hideUnfitTools({ session, ctx }: Agent): void {
  const { cwd } = session.header
  const project = cwd ? findProject(cwd) : undefined
  const deny = LISTINGS.filter(({ toolset }) => !fitsProject(toolset, project)).map(({ name }) => PREFIX + name)
  if (deny.length > 0) ctx.tools.restrict({ deny })
}
