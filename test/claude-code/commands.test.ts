import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { saveNote } from '../../shared/branches/notes.ts'
import { hookInput, runPluginProgram } from '../support/hook-runner.ts'
import { writeFiles } from '../support/sandbox.ts'
import { world } from '../support/world.ts'

function withParent() {
  const here = world()
  const parent = here.chat().turn('Move billing to the new router', 'The invoice handlers moved.')
  return {
    ...here,
    parent,
    child: async () => (await here.branchOff(parent, { name: 'side' })).turn('Add refunds', 'Refunds use the ledger.'),
    viaMod(log, name, args = '', liveIds = undefined) {
      log.save(here.home)
      const request = { name, args, liveIds, shortNames: {}, sessionId: log.id, folder: here.project }
      return runPluginProgram(here, 'claude-code/bridge', request).answer
    },
    viaHook: (log, prompt, more) =>
      runPluginProgram(here, 'claude-code/command-hook', { ...hookInput(here, log, prompt), ...more }),
  }
}

describe('through the mod', () => {
  test.each([
    ['--continue', 'main'],
    ['add refunds --continue', 'main'],
    ['drop the --continue flag', expect.stringMatching(/^drop/)],
  ])('/offshoot %s names its session %s', (args, name) => {
    const { viaMod, parent } = withParent()
    expect(viaMod(parent, 'fork', args).move.name).toEqual(name)
  })

  test.each([
    ['fork', '--contine', /no --contine/],
    ['note', ' ', /Type the note after \/offshoot:note/],
    ['merge', '', /main/],
    ['merge', 'nowhere', /nowhere/],
    ['branches', 'nowhere', /nowhere/],
  ])('%s %j gives the cause and moves nowhere', (name, args, cause) => {
    const { viaMod, parent } = withParent()
    expect(viaMod(parent, name, args)).toEqual({ message: expect.stringMatching(cause) })
  })

  test('turns after the last live message are left out, but not after a compaction', () => {
    const { viaMod, parent } = withParent()
    const kept = parent.head
    parent.turn('Use Redis', 'The queue is on Redis.')
    expect(viaMod(parent, 'fork', '', [kept]).move.draft).not.toContain('Redis')
    expect(viaMod(parent, 'fork', '', ['a-summary']).move.draft).toContain('Redis')
    expect(viaMod(parent, 'fork', '', [])).toEqual({ message: expect.stringContaining('nothing to hand over') })
  })

  test('an unsent fork opens again', () => {
    const { viaMod, parent } = withParent()
    const { move } = viaMod(parent, 'fork', 'refunds')
    expect(viaMod(parent, 'branches', move.name).move).toEqual(move)
  })

  test('a session is open elsewhere only while its process lives', async () => {
    const { viaMod, parent, child, home } = withParent()
    const side = await child()
    const heldBy = pid => writeFiles(home, { '.claude/sessions/1.json': JSON.stringify({ pid, sessionId: parent.id }) })
    heldBy(process.pid)
    expect(viaMod(side, 'branches', 'main')).toEqual({ message: expect.stringContaining('another terminal') })
    heldBy(2 ** 30)
    expect(viaMod(side, 'merge').move).toMatchObject({ sessionId: parent.id, draft: expect.stringContaining('ledger') })
  })
})

describe('through the hook', () => {
  test("a fork of 500 turns and 200 notes stays under the host's limit, and its last line opens the draft", async () => {
    const { viaHook, parent, as, offshoot } = withParent()
    for (let at = 0; at < 500; at++) parent.turn(`Port handler ${at}`, `Handler ${at} is on the router now.`)
    const scope = as(parent)
    for (let at = 0; at < 200; at++) await saveNote(scope, `Decision ${at}: ${'keep it small '.repeat(9)}`)
    const { stdout, answer } = viaHook(parent, '/offshoot:fork', { permission_mode: 'plan' })
    expect(stdout.length).toBeLessThan(10_000)
    expect(answer.decision).toBe('block')
    const [, id] = /offshoot open (\w+) --to claude --permission-mode=plan$/.exec(answer.reason)
    expect(offshoot(['open', id, '--to', 'stdout']).stdout).toMatch(/Handler 499.*\[offshoot:fork:\w+\]\n$/s)
  })

  test('a command that fails is still kept from the model', () => {
    const { viaHook, chat } = withParent()
    expect(viaHook(chat(), '/offshoot:fork')).toMatchObject({ status: 0, answer: { decision: 'block' } })
  })

  test("a note goes to the session's branch, and so into its summary", async () => {
    const { viaHook, child } = withParent()
    const side = await child()
    expect(viaHook(side, '/offshoot:note Refunds take 5 days').answer.reason).toContain('on branch "side"')
    expect(viaHook(side, '/offshoot:merge').answer.reason).toContain('Note: Refunds take 5 days')
  })

  test('a merge can be withdrawn', async () => {
    const { viaHook, child, offshoot } = withParent()
    const side = await child()
    expect(viaHook(side, '/offshoot:merge').answer.reason).toContain('Refunds use the ledger')
    expect(viaHook(side, '/offshoot:merge --withdraw').answer.reason).toContain('Withdrew')
    expect(offshoot(['tree']).stdout).toContain('side  [open, claude]')
  })

  test('a parent that is gone is continued from what was stored, and the merge follows', async () => {
    const here = withParent()
    const side = await here.child()
    rmSync(here.parent.save(here.home))
    expect(here.viaHook(side, '/offshoot:merge').answer.reason).toContain('/offshoot:merge --fresh side')
    here.viaHook(side, '/offshoot:merge --fresh side')
    const prompt = here.offshoot(['open', 'main', '--to', 'stdout']).stdout
    expect(prompt).toContain('invoice handlers moved')
    const { stdout } = runPluginProgram(here, 'claude-code/prompt-hook', {
      session_id: 'new',
      cwd: here.project,
      prompt,
    })
    expect(stdout).toContain('Refunds use the ledger')
  })
})
