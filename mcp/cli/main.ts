import { Command } from 'commander'
import { codeOf, messageOf } from '../../shared/base/error.ts'
import { oneLine } from '../../shared/base/text.ts'
import { VERSION } from '../../shared/base/version.ts'
import { say } from './output.ts'

type Loader = () => Promise<{ command: Command }>

/** In the order of `--help`. Only the command that runs is loaded. */
const COMMANDS: Record<string, Record<string, Loader>> = {
  'Branching:': {
    fork: () => import('./commands/fork.ts'),
    open: () => import('./commands/open.ts'),
    recall: () => import('./commands/recall.ts'),
    note: () => import('./commands/note.ts'),
    merge: () => import('./commands/merge.ts'),
    chat: () => import('./commands/chat.ts'),
  },
  'Looking around:': {
    tree: () => import('./commands/tree.ts'),
    sessions: () => import('./commands/sessions.ts'),
    digest: () => import('./commands/digest.ts'),
    export: () => import('./commands/export.ts'),
    code: () => import('./commands/code.ts'),
    dashboard: () => import('./commands/dashboard.ts'),
    stats: () => import('./commands/stats.ts'),
    demo: () => import('./commands/demo.ts'),
  },
  'Setting up:': {
    install: () => import('./commands/install.ts'),
    uninstall: () => import('./commands/uninstall.ts'),
    doctor: () => import('./commands/doctor.ts'),
    model: () => import('./commands/model.ts'),
    mcp: () => import('./commands/mcp.ts'),
    forget: () => import('./commands/forget.ts'),
  },
}

const EXAMPLES = `
Examples:
  offshoot install claude            add /offshoot and /merge to Claude Code
  offshoot fork --goal "try Redis"   fork this folder's newest chat
  offshoot recall "retry limit"      search what the digest left out
  offshoot merge                     review a summary and send it back
  offshoot fork --help               more about one command`

async function main(): Promise<void> {
  const program = new Command('offshoot')
    .description('Git-like branches for AI coding chats.')
    .version(VERSION)
    .commandsGroup('Setting up:')
    .helpCommand(true)
    .configureHelp({ subcommandTerm: command => command.name() })
    .addHelpText('after', EXAMPLES)
  const all = Object.entries(COMMANDS).flatMap(([group, loaders]) =>
    Object.entries(loaders).map(([name, load]) => ({ group, name, load })),
  )
  const wanted = all.filter(({ name }) => name === process.argv[2])
  for (const { group, load } of wanted.length > 0 ? wanted : all) {
    program.addCommand((await load()).command.helpGroup(group))
  }
  explainMisuse(program, 'offshoot')
  await program.parseAsync()
}

/** Words the parser's errors as all others are: in one line, with the next step. */
function explainMisuse(command: Command, usage: string): void {
  command.configureOutput({
    outputError(message) {
      // An unknown option is not printed back with its value, which may be a key.
      const cause = oneLine(message.replace(/^error: /, '').replace(/(--[\w-]+)=.*(?=')/s, '$1'))
      say(`offshoot: ${cause.replace(/(?<![.)])$/, '.')} See \`${usage} --help\`.`)
    },
  })
  for (const subcommand of command.commands) explainMisuse(subcommand, `${usage} ${subcommand.name()}`)
}

function fail(error: unknown): void {
  // A reader such as `head` closed the pipe: it has all that it wants.
  if (codeOf(error) === 'EPIPE') process.exit(0)
  say(`offshoot: ${messageOf(error)}`)
  process.exitCode = 1
}

process.stdout.on('error', fail)
main().catch(fail)
