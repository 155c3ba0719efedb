// A tmux server of the test's own, whose panes are typed into and read as a person would.
import { execFileSync, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { isAlive } from '../../../shared/base/process.ts'

const PATIENCE = { timeout: 60_000, interval: 100 }

/** Retries until `check` stops throwing. */
export function eventually(check) {
  return vi.waitFor(check, PATIENCE)
}

export function tmuxServer({ home, project, env }) {
  const options = ['-u', '-f', '/dev/null', '-S', join(home, 'tmux.sock')]
  const tmux = (...args) => execFileSync('tmux', [...options, ...args], { env, encoding: 'utf8' })
  const listed = format => spawnSync('tmux', [...options, 'list-panes', '-a', '-F', format], { env, encoding: 'utf8' })
  const each = format => listed(format).stdout.split('\n').filter(Boolean)

  onTestFinished(() => {
    const pids = each('#{pane_pid}').map(Number)
    for (const pid of pids.filter(isAlive)) process.kill(-pid, 'SIGKILL')
    spawnSync('tmux', [...options, 'kill-server'], { env })
  })

  return {
    tmux,
    panes: () => each('#{pane_id}').map(id => paneOf(tmux, id)),
    open(command, { columns = 160, rows = 100, cwd = project } = {}) {
      const size = ['-x', String(columns), '-y', String(rows)]
      return paneOf(tmux, tmux('new-session', '-d', '-P', '-F', '#{pane_id}', ...size, '-c', cwd, ...command).trim())
    },
  }
}

function paneOf(tmux, id) {
  const screen = (...flags) => tmux('capture-pane', '-p', '-J', ...flags, '-t', id)
  const press = (...keys) => tmux('send-keys', '-t', id, ...keys)
  const shows = wanted => eventually(() => expect(screen()).toMatch(wanted))

  function pressWhile(shown, key) {
    const attempt = () => {
      if (!shown.test(screen())) return
      press(key)
      throw new Error(`${key} changed nothing:\n${screen()}`)
    }
    return vi.waitFor(attempt, { ...PATIENCE, interval: 1500 })
  }

  async function type(text) {
    const count = () => screen().replace(/\s/g, '').split(text.replace(/\s/g, '')).length
    const before = count()
    press('-l', '--', text)
    await eventually(() => expect(count(), screen()).toBeGreaterThan(before))
  }

  return {
    id,
    screen,
    press,
    pressWhile,
    shows,
    type,
    hides: unwanted => eventually(() => expect(screen()).not.toMatch(unwanted)),
    /** End tells Codex that the keys before it were no paste, in which Enter would only break the line. */
    async enter(text) {
      await type(text)
      press('End', 'Enter')
    },
    /** Picks the first or second choice of a dialog. A dialog ignores keys until they have been still for a moment. */
    async choose(number) {
      await shows(/[❯›] 1\. /)
      if (number === 2) await pressWhile(/[❯›] 1\. /, 'Down')
      await pressWhile(/[❯›] \d\. /, 'Enter')
    },
    /** Pastes a draft from tmux's buffer. */
    async paste() {
      tmux('paste-buffer', '-p', '-t', id)
      await shows(/\[offshoot:|Pasted/)
      press('End')
    },
    closes: () => eventually(() => expect(tmux('list-panes', '-a', '-F', '#{pane_id}').split('\n')).not.toContain(id)),
    async click(label) {
      await shows(label)
      const lines = tmux('capture-pane', '-p', '-t', id).split('\n')
      const row = lines.findLastIndex(line => line.includes(label))
      const at = `0;${lines[row].indexOf(label) + 2};${row + 1}`
      press('-l', '--', `\x1b[<${at}M\x1b[<${at}m`)
    },
  }
}
