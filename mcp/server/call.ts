// Turns an MCP request into a call of a tool, and its outcome into an MCP result.
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js'
import type {
  CallToolRequest,
  CallToolResult,
  ServerNotification,
  ServerRequest,
} from '@modelcontextprotocol/sdk/types.js'
import { messageOf, OffshootError } from '../../shared/base/error.ts'
import type { Project } from '../../shared/base/project.ts'
import { personalProject } from '../../shared/branches/projects.ts'
import type { Caller } from '../../shared/tools/caller.ts'
import { type Connection, isOn } from '../../shared/tools/connection.ts'
import { forkSession } from '../../shared/tools/fork.ts'
import { callTool } from '../../shared/tools/gate.ts'
import { TOOLS } from '../../shared/tools/table.ts'
import type { Tool } from '../../shared/tools/tool.ts'
import { BACKEND_NAMES, BACKENDS } from '../backends/catalogue.ts'
import { notInstalled } from '../backends/fault.ts'
import { callingSession } from './calling-session.ts'
import { hostProject } from './project.ts'

type Params = CallToolRequest['params']
type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>

export interface Serving {
  connection: Connection
  via: string
  /** From `--project`. */
  project?: Project
  /** Those of the backends that are installed. */
  extraTools?: Tool[]
}

export async function answerCall(params: Params, extra: Extra, serving: Serving): Promise<CallToolResult> {
  try {
    const caller = callerOf(params, extra, serving)
    // No tool lists `session`: the error that finds the caller unknown is what offers it.
    const { session: _, ...input } = params.arguments ?? {}
    const { pagedText } = await callTool(toolOnOffer(params.name, caller, serving), input, caller)
    return { content: [{ type: 'text', text: pagedText }] }
  } catch (error) {
    return { content: [{ type: 'text', text: messageOf(error) }], isError: true }
  }
}

function callerOf(
  { name, arguments: input = {}, _meta }: Params,
  { signal, sendNotification }: Extra,
  { connection, via, project: given }: Serving,
): Caller {
  const folderProject = given ?? hostProject(via)
  const project = connection.chosenProject ?? folderProject ?? personalProject()
  const progressToken = _meta?.progressToken
  let progress = 0
  return {
    connection,
    via,
    project,
    mayChooseProject: !folderProject,
    signal,
    findSession: () =>
      callingSession(project, {
        meta: _meta,
        named: typeof input.session === 'string' ? input.session : undefined,
        needsLog: name === forkSession.name && !input.summary,
      }),
    onProgress(message) {
      if (progressToken === undefined) return
      void sendNotification({
        method: 'notifications/progress',
        params: { progressToken, progress: ++progress, message },
      })
    },
  }
}

function toolOnOffer(name: string, { connection, project }: Caller, { extraTools = [] }: Serving): Tool {
  const tools = [...TOOLS, ...extraTools]
  const isOffered = ({ toolset }: Tool): boolean => isOn(connection, toolset, project)
  const tool = tools.find(known => known.name === name)
  if (!tool) {
    const backend = BACKEND_NAMES.find(each => BACKENDS[each].tool === name)
    if (backend) throw notInstalled(backend)
    const names = tools.filter(isOffered).map(known => known.name)
    throw new OffshootError('not-found', `There is no tool "${name}". There are: ${names.join(', ')}.`)
  }
  if (!isOffered(tool))
    throw new OffshootError('conflict', `${name} is in the ${tool.toolset} toolset, which is off. Call enable_toolset.`)
  return tool
}
