// A shell in tmux, in a project with one worked-on branch, for what the command does only at a terminal.
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { ClaudeLog } from '../../support/claude-log.ts'
import { sandbox, writeFiles } from '../../support/sandbox.ts'
import { tmuxServer } from '../support/tmux.ts'

/** `editor` is the text of a shell script, whose `$1` is the file. */
export function shell({ editor = 'exit 1', columns = 120 } = {}) {
  const box = sandbox()
  const { home, project } = box
  const output = (...args) => box.offshoot(args).stdout
  const chat = () => new ClaudeLog({ cwd: project })

  const parent = chat().turn('Pick a port', 'The port is 8443.').save(home)
  const side = chat().turn(output('fork', parent, '--name', 'side'), 'Ready.')
  side.turn('Try TLS', 'TLS works with the proxy.').save(home)
  utimesSync(parent, 1000, 1000)
  writeFiles(home, { 'editor.sh': editor, 'tmp/.keep': '' })
  const env = { ...box.env, TMPDIR: join(home, 'tmp'), EDITOR: `sh ${join(home, 'editor.sh')}`, PS1: '$ ' }
  const terminal = tmuxServer({ home, project, env })

  /** Runs a command line. When it ends, the pane shows its exit code, and stays. */
  function run(line) {
    const pane = terminal.open(['sh', '-c', `trap : INT; ${line}; echo "exit $?"; cat`], { columns })
    const answer = async (question, words) => {
      await pane.shows(new RegExp(`${question.source} *\\n*$`))
      pane.press(...(words ? [words] : []), 'Enter')
    }
    return { ...pane, answer }
  }
  return { ...box, parent, side, chat, output, run }
}
