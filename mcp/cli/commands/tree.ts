import { Command } from 'commander'
import { callTool } from '../../../shared/tools/gate.ts'
import { listBranches, renderTree } from '../../../shared/tools/tree.ts'
import { folderCaller } from '../caller.ts'
import { examples } from '../options.ts'
import { jsonOption, type OutputOptions, print } from '../output.ts'

export const command = new Command('tree')
  .description("show this project's branches")
  .addOption(jsonOption())
  .addHelpText('after', examples('offshoot tree', 'offshoot tree | grep draft'))
  .action(async (options: OutputOptions) => {
    const { value } = await callTool(listBranches, { limit: Number.MAX_SAFE_INTEGER }, folderCaller())
    // The command is in no session, so no branch is active.
    const listing = { ...value, activeId: undefined }
    print(options, { value: listing, text: renderTree(listing) })
  })
