import { Command } from 'commander'
import { createDemoData, exportDemoMarkdown, resetDemoData } from '../../../shared/tools/demo.ts'
import { callTool } from '../../../shared/tools/gate.ts'
import { folderCaller } from '../caller.ts'
import { examples } from '../options.ts'
import { jsonOption, type OutputOptions, print } from '../output.ts'

interface Options extends OutputOptions {
  reset?: boolean
}

export const command = new Command('demo')
  .description('build a worked example in a project of its own')
  .option('--reset', 'remove the example')
  .addOption(jsonOption())
  .addHelpText('after', examples('offshoot demo', 'offshoot demo --reset'))
  .action(async (options: Options) => {
    const caller = folderCaller()
    if (options.reset) return print(options, await callTool(resetDemoData, {}, caller))
    const demo = await callTool(createDemoData, {}, caller)
    const exported = await callTool(exportDemoMarkdown, {}, caller)
    print(options, { value: { ...demo.value, path: exported.value.path }, text: `${demo.text}\n\n${exported.text}` })
  })
