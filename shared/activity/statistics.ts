import { groupBy } from '../base/maps.ts'
import type { Log } from './reader.ts'
import type { CallRecord } from './records.ts'

export interface ToolStatistics {
  tool: string
  calls: number
  errors: number
  meanMs: number
  p50Ms: number
  p95Ms: number
}

export interface ToolUse extends ToolStatistics {
  /** How many servers listed it to their host. */
  offered: number
}

export interface ProjectUse {
  project: string
  tools: ToolUse[]
}

/** The most called first. */
export function toolStatistics(calls: CallRecord[]): ToolStatistics[] {
  return [...groupBy(calls, call => call.tool)].map(([tool, own]) => statisticsOf(tool, own)).sort(byUse)
}

/** Tools that were offered and never called are listed too. */
export function useByProject({ calls, offers }: Log): ProjectUse[] {
  const records = groupBy([...calls, ...offers], record => record.project)
  return [...records.keys()].sort().map(project => {
    const own = records.get(project) ?? []
    const called = groupBy(
      own.filter(record => record.kind === 'call'),
      call => call.tool,
    )
    const offered = groupBy(
      own.flatMap(record => (record.kind === 'offer' ? record.tools : [])),
      tool => tool,
    )
    const tools = [...new Set([...called.keys(), ...offered.keys()])].map(tool => ({
      ...statisticsOf(tool, called.get(tool) ?? []),
      offered: offered.get(tool)?.length ?? 0,
    }))
    return { project, tools: tools.sort(byUse) }
  })
}

function statisticsOf(tool: string, calls: CallRecord[]): ToolStatistics {
  const times = new Float64Array(calls.map(call => call.ms)).sort()
  const percentile = (share: number): number => times[Math.ceil(share * times.length) - 1] ?? 0
  return {
    tool,
    calls: calls.length,
    errors: calls.filter(call => call.outcome !== 'ok').length,
    meanMs: times.reduce((sum, ms) => sum + ms, 0) / (times.length || 1),
    p50Ms: percentile(0.5),
    p95Ms: percentile(0.95),
  }
}

function byUse(a: ToolStatistics, b: ToolStatistics): number {
  return b.calls - a.calls || (a.tool < b.tool ? -1 : 1)
}
