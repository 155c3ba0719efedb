// Every call of a tool, from any host, passes through here.
import type * as z from 'zod'
import { logCall } from '../activity/call-log.ts'
import { type CallDetails, logLevel } from '../activity/records.ts'
import { codeOf, messageOf } from '../base/error.ts'
import { MAX_RESULT_CHARS } from '../base/limits.ts'
import { count, page } from '../base/text.ts'
import type { Caller } from './caller.ts'
import { parseInput } from './schema.ts'
import type { Tool } from './tool.ts'

export interface ToolResult<Value> {
  value: Value
  /** For a person: all of it. */
  text: string
  /** For a model: cut to what hosts pass on whole, with the way to get the rest. */
  pagedText: string
}

export async function callTool<Shape extends z.ZodRawShape, Value>(
  tool: Tool<Shape, Value>,
  raw: Record<string, unknown>,
  caller: Caller,
): Promise<ToolResult<Value>> {
  // The first use of `performance` would load a module.
  const startedAt = process.uptime()
  async function log(outcome: string, output: string): Promise<void> {
    const ms = (process.uptime() - startedAt) * 1000
    const details = logLevel() === 'full' ? await detailsOf(tool, raw, output) : undefined
    logCall(caller, { tool: tool.name, ms, outcome, details })
  }

  try {
    const input = parseInput(tool, raw)
    const value = await tool.run(input as z.output<z.ZodObject<Shape>>, caller)
    const text = tool.render(value)
    const pagedText = pageOf(tool, text, Number(input.offset ?? 0))
    await log('ok', pagedText)
    return { value, text, pagedText }
  } catch (error) {
    await log(codeOf(error) ?? 'error', messageOf(error))
    throw error
  }
}

async function detailsOf(tool: Tool, raw: Record<string, unknown>, output: string): Promise<CallDetails | undefined> {
  try {
    return (await import('./logged-details.ts')).maskedDetails(tool.name, raw, output)
  } catch {
    // The saved keys cannot be read, so they could not be masked: the call is logged without its words.
    return undefined
  }
}

function pageOf(tool: Tool, whole: string, offset: number): string {
  const { text, next } = page(whole, offset, MAX_RESULT_CHARS)
  if (next === undefined) return offset > 0 && !text ? `The result ends at offset ${whole.length}.` : text
  const rest = tool.paged ? `Repeat the call with offset ${next}.` : 'Ask for less to see the rest.'
  return `${text}\n[${count(whole.length - next, 'more character')}. ${rest}]`
}
