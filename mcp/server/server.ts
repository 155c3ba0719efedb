import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js'
import { logOffer } from '../../shared/activity/call-log.ts'
import type { Project } from '../../shared/base/project.ts'
import { VERSION } from '../../shared/base/version.ts'
import { personalProject } from '../../shared/branches/projects.ts'
import { isOn, newConnection } from '../../shared/tools/connection.ts'
import { GUIDANCE } from '../../shared/tools/guidance.ts'
import type { ToolListing } from '../../shared/tools/schema.ts'
import type { Toolset } from '../../shared/tools/toolsets.ts'
import { watchOffer } from './offer.ts'
import { answerOpening, send } from './opening.ts'
import { hostProject } from './project.ts'
import type { Desk } from './session.ts'

/** Made from the tool table by the build, so that listing the tools loads none of them. */
declare const TOOL_LISTINGS_JSON: string
/** Copied from the SDK by the build, newest first. */
declare const PROTOCOL_VERSIONS_JSON: string
const PROTOCOL_VERSIONS: [string, ...string[]] = JSON.parse(PROTOCOL_VERSIONS_JSON)

export interface ServerOptions {
  toolsets?: Set<Toolset>
  project?: Project
}

const ABOUT = {
  serverInfo: { name: 'offshoot', version: VERSION },
  capabilities: { tools: { listChanged: true } },
  instructions: GUIDANCE,
}

const HINTS = {
  reads: { readOnlyHint: true },
  writes: { destructiveHint: false },
  destroys: { destructiveHint: true },
}

export async function serve(options: ServerOptions): Promise<void> {
  const desk = openDesk(options)
  const opening = answerOpening(({ method, params }) => {
    if (method === 'tools/list') return desk.listTools()
    const [name, version] = [params?.clientInfo?.name, params?.protocolVersion]
    const isGreeting = method === 'initialize' && typeof name === 'string' && typeof version === 'string'
    return isGreeting ? desk.greet(name, version) : undefined
  })
  void opening.then(async () => (await import('./session.ts')).takeOver(desk))
}

function openDesk({ toolsets, project: given }: ServerOptions): Desk {
  const connection = newConnection(toolsets)
  connection.onChange = () => send({ method: 'notifications/tools/list_changed' })
  const offer = watchOffer(connection, { addsChat: !toolsets })
  const listings: ToolListing[] = JSON.parse(TOOL_LISTINGS_JSON)
  let via = 'mcp'
  return {
    about: ABOUT,
    greet(clientName, version) {
      via = clientName
      return { protocolVersion: PROTOCOL_VERSIONS.includes(version) ? version : PROTOCOL_VERSIONS[0], ...ABOUT }
    },
    async listTools() {
      await offer.settled
      const project = connection.chosenProject ?? given ?? hostProject(via)
      const listed = listings.filter(tool => isOn(connection, tool.toolset, project) && offer.has(tool))
      const names = listed.map(tool => tool.name)
      logOffer({ via, project: project ?? personalProject() }, names)
      return { tools: listed.map(toMcpTool) }
    },
    serving: async () => ({ connection, via, project: given, extraTools: await offer.backendTools() }),
  }
}

function toMcpTool({ name, description, inputSchema, effect }: ToolListing): McpTool {
  return { name, description, inputSchema, annotations: HINTS[effect] }
}
