import { text } from 'node:stream/consumers'
import { Command } from 'commander'
import { OffshootError } from '../../../shared/base/error.ts'
import { keyEndpoint, setProvider } from '../../../shared/chat/settings/change.ts'
import { checkedProvider, PROVIDER_NAMES } from '../../../shared/chat/settings/providers.ts'
import { clearStored } from '../../../shared/chat/settings/stored.ts'
import { callTool } from '../../../shared/tools/gate.ts'
import { getModelStatus, setModelApiKey, testModelConnection } from '../../../shared/tools/model.ts'
import type { Tool } from '../../../shared/tools/tool.ts'
import { folderCaller } from '../caller.ts'
import { examples } from '../options.ts'
import { jsonOption, print } from '../output.ts'
import { readAnswer } from '../questions.ts'

export const command = new Command('model')
  .description('set up the model for branch chat')
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'offshoot model set anthropic && offshoot model key && offshoot model test',
      'offshoot model set openai-compatible --base-url http://127.0.0.1:8080/v1 --model local',
    ),
  )
  .action(() => show(getModelStatus))

command
  .command('status')
  .description('show the settings and where each came from (the default)')
  .action(() => show(getModelStatus))

command
  .command('set')
  .description('choose the provider')
  .argument('<provider>', PROVIDER_NAMES.join(', '))
  .option('--model <name>', "the model (default: the provider's usual one)")
  .option('--base-url <url>', "the endpoint (default: the provider's own)")
  .action((name: string, options: { model?: string; baseUrl?: string }) => {
    setProvider({ provider: checkedProvider(name, 'The provider'), ...options }, 'person')
    return show(getModelStatus)
  })

command
  .command('key')
  .description('store the API key for the current endpoint, typed unseen or piped in')
  .action(async () => {
    const question = `API key for ${keyEndpoint()}:`
    const key = process.stdin.isTTY ? await readAnswer(question, { isSecret: true }) : await text(process.stdin)
    if (!key?.trim()) throw new OffshootError('bad-input', 'No key was given. Nothing was changed.')
    await show(setModelApiKey, { api_key: key })
  })

command
  .command('test')
  .description('send the model one tiny request')
  .action(() => show(testModelConnection))

command
  .command('clear')
  .description('erase the stored settings and keys')
  .action(() => {
    clearStored()
    return show(getModelStatus)
  })

async function show(tool: Tool, input = {}): Promise<void> {
  print(command.opts(), await callTool(tool, input, folderCaller()))
}
