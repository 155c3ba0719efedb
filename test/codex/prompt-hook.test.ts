import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { CodexLog } from '../support/codex-log.ts'
import { hookInput, runPluginProgram } from '../support/hook-runner.ts'
import { sandbox } from '../support/sandbox.ts'

function withThread() {
  const box = sandbox()
  const thread = () => new CodexLog({ cwd: box.project, items: true })
  const parent = thread().turn('Move billing to the new router', 'The invoice handlers moved.')
  // With no PATH there is no clipboard to overwrite.
  const send = (log, prompt) =>
    runPluginProgram(box, 'codex/prompt-hook', hookInput(box, log, prompt), { PATH: '' }).answer
  return { ...box, thread, parent, send }
}

const fileIn = ({ reason }) => /draft is in (.*\.md)/.exec(reason)[1]
const draftIn = answer => readFileSync(fileIn(answer), 'utf8')

test.each(['$offshoot:fork try\nrefunds', '[$offshoot:fork](/skills/fork/SKILL.md) try refunds'])(
  '%j forks',
  prompt => {
    const { send, parent } = withThread()
    const answer = send(parent, prompt)
    expect(answer.decision).toBe('block')
    expect(draftIn(answer)).toMatch(/try\s+refunds.*invoice handlers moved/s)
  },
)

test.each(['What does $offshoot:fork do?', '$offshoot:forklift', '$offshoot what did we decide?'])(
  '%j goes to the model',
  prompt => {
    const { send, parent } = withThread()
    expect(send(parent, prompt)).toBeUndefined()
  },
)

test('a note is saved with its secrets masked, also before the thread has a message', () => {
  const { send, thread, offshoot } = withThread()
  expect(send(thread(), '$offshoot:note Staging has DB_PASSWORD=hunter2x9').decision).toBe('block')
  expect(offshoot(['export', 'main']).stdout).toContain('Staging has DB_PASSWORD=[redacted]')
})

test('a merge is cut to the bytes that Codex passes on', () => {
  const { send, parent, thread, offshoot, home } = withThread()
  const child = thread().turn(draftIn(send(parent, '$offshoot:fork refunds')), 'Ready.')
  offshoot(['merge', '--session', child.save(home), '--summary', '退款走账本。'.repeat(1000)])
  const context = send(parent, 'Go on').hookSpecificOutput.additionalContext
  expect(Buffer.byteLength(context)).toBeLessThan(10_000)
  expect(context).toMatch(/退款走账本.*Call recall.*\[offshoot:merge:\w+\]$/s)
})

test("a draft's file goes once the draft is sent", () => {
  const { send, parent, thread } = withThread()
  const answer = send(parent, '$offshoot:fork refunds')
  send(thread(), draftIn(answer))
  expect(existsSync(fileIn(answer))).toBe(false)
})
