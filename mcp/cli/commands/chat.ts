import { Command, Option } from 'commander'
import { locate } from '../../../shared/branches/session/active-branch.ts'
import { type Caller, scopeOf } from '../../../shared/tools/caller.ts'
import {
  branchChat,
  createBranchFromHead,
  exchangeHeading,
  getBranchContextPreview,
} from '../../../shared/tools/chat.ts'
import { callTool } from '../../../shared/tools/gate.ts'
import { folderCaller, sessionCaller } from '../caller.ts'
import { examples, sessionOption } from '../options.ts'
import { jsonOption, type OutputOptions, print, printPiece, say } from '../output.ts'

interface Options extends OutputOptions {
  branch?: string
  new?: string
  preview?: boolean
  session?: string
}

export const command = new Command('chat')
  .description('talk to your own model on a branch, which is all that it sees')
  .argument('[text...]', 'the message')
  .option('--branch <branch>', "the branch (default: the session's active one)")
  .addOption(
    new Option('--new <name>', 'first fork that branch at its head, and talk on the fork').conflicts('preview'),
  )
  .option('--preview', 'print what would be sent, and send nothing')
  .addOption(sessionOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'offshoot chat --new redis "Would Redis streams fit our queue?"',
      'offshoot chat --branch redis "And if a consumer dies?"',
      'offshoot chat --branch redis --preview',
    ),
  )
  .action(async (words: string[], options: Options) => {
    const message = words.length > 0 ? words.join(' ') : undefined
    if (message === undefined && !options.preview) command.error('Give a message, or --preview.')
    const caller = { ...(await sessionCaller(options)), onProgress: undefined }
    const branch = options.new === undefined ? options.branch : await forkAtHead(options, caller)
    const input = { message, branch }
    if (options.preview) print(options, await callTool(getBranchContextPreview, input, caller))
    else if (options.json) print(options, await callTool(branchChat, input, caller))
    else await streamReply(input, caller)
  })

/** It acts from no session, so that the new branch does not become the active one of a chat that is running. */
async function forkAtHead({ new: name, branch }: Options, caller: Caller): Promise<string> {
  const from = branch ?? (await locate(await scopeOf(caller))).branch.id
  const { value } = await callTool(createBranchFromHead, { name, branch: from }, folderCaller())
  say(`Created branch "${value.branch.name}" from the head of "${value.parent}".`)
  return value.branch.id
}

async function streamReply(input: Record<string, unknown>, caller: Caller): Promise<void> {
  let isMidLine = false
  const onText = (piece: string): void => {
    isMidLine = !piece.endsWith('\n')
    printPiece(piece)
  }
  const { value } = await callTool(branchChat, input, { ...caller, onText }).finally(() => {
    if (isMidLine) printPiece('\n')
  })
  say(exchangeHeading(value))
}
