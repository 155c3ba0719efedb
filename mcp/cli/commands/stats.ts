import { Command } from 'commander'
import { logReader } from '../../../shared/activity/reader.ts'
import { logLevel } from '../../../shared/activity/records.ts'
import { MAX_LOG_DAYS } from '../../../shared/activity/segments.ts'
import { type ProjectUse, type ToolUse, useByProject } from '../../../shared/activity/statistics.ts'
import { count } from '../../../shared/base/text.ts'
import { examples } from '../options.ts'
import { jsonOption, type OutputOptions, print, say } from '../output.ts'
import { table } from '../table.ts'

const HEADER = ['TOOL', 'OFFERED', 'CALLED', 'ERRORS', 'P50', 'P95']

export const command = new Command('stats')
  .description(`show which tools were offered and called in the last ${MAX_LOG_DAYS} days`)
  .addOption(jsonOption())
  .addHelpText('after', '\nOFFERED is how many servers listed the tool to their host.')
  .addHelpText('after', examples('offshoot stats', 'offshoot stats --json'))
  .action((options: OutputOptions) => {
    if (logLevel() === 'off') say('OFFSHOOT_LOG is off here, so new calls are not logged.')
    const value = useByProject(logReader()())
    const text =
      value.map(renderProject).join('\n\n') || `No tool was offered or called in the last ${MAX_LOG_DAYS} days.`
    print(options, { value, text })
  })

function renderProject({ project, tools }: ProjectUse): string {
  const calls = tools.reduce((sum, tool) => sum + tool.calls, 0)
  const used = tools.filter(tool => tool.calls > 0).length
  const heading = `${project}: ${count(calls, 'call')} to ${used} of ${count(tools.length, 'tool')}`
  return `${heading}\n${table([HEADER, ...tools.map(cellsOf)])}`
}

function cellsOf({ tool, offered, calls, errors, p50Ms, p95Ms }: ToolUse): string[] {
  const times = [p50Ms, p95Ms].map(ms => (calls > 0 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : '-'))
  return [tool, String(offered), String(calls), String(errors), ...times]
}
