import { existsSync, readdirSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ClaudeLog } from '../support/claude-log.ts'
import { sandbox, writeFiles } from '../support/sandbox.ts'

function withChat(name = 'shop') {
  const box = sandbox({ name })
  const log = new ClaudeLog({ cwd: box.project }).turn('Move billing to the new router', 'The invoice handlers moved.')
  return { ...box, log, path: log.save(box.home) }
}

test('digest prints to stdout and stores nothing', () => {
  const { offshoot, path, env } = withChat()
  const { stdout, stderr, status } = offshoot(['digest', path, '--goal', 'Add refunds'])
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 })
  expect(stdout).toMatch(/^🌿 OFFSHOOT.*Add refunds.*invoice handlers moved.*\[offshoot:fork\]\n$/s)
  expect(existsSync(env.OFFSHOOT_HOME)).toBe(false)
})

test('fork prints the draft, and tree shows the branch, in a folder with spaces and Chinese', () => {
  const { offshoot, path } = withChat('我的 shop')
  const { stdout, stderr } = offshoot(['fork', path, '--name', '退款', '--goal', 'Add refunds'])
  expect(stdout).toMatch(/^🌿 OFFSHOOT — 退款/)
  expect(stderr).toContain('Forked "main" into branch "退款" of project 我的 shop.')
  expect(offshoot(['tree']).stdout).toBe(
    'Branches of 我的 shop:\nmain  [claude]\n└─ 退款  [draft, not sent]  Add refunds\n',
  )
  expect(JSON.parse(offshoot(['tree', '--json']).stdout).branches).toMatchObject([{ name: 'main' }, { name: '退款' }])
})

test('all that is stored is for its owner only', () => {
  const { offshoot, path, env } = withChat()
  offshoot(['fork', path])
  const paths = ['', ...readdirSync(env.OFFSHOOT_HOME, { recursive: true })].map(file => join(env.OFFSHOOT_HOME, file))
  expect(paths.length).toBeGreaterThan(1)
  expect(paths.filter(file => statSync(file).mode & 0o077)).toEqual([])
})

describe('choosing the session', () => {
  test('the start of an id works as a path does', () => {
    const { offshoot, log } = withChat()
    expect(offshoot(['digest', log.id.slice(0, 8)]).stdout).toContain('invoice handlers')
  })

  test('left out, it is the newest, and is named', () => {
    const { offshoot, log, home, project } = withChat()
    utimesSync(new ClaudeLog({ cwd: project }).turn('Old otter work', 'Done.').save(home), 1000, 1000)
    const { stdout, stderr } = offshoot(['digest'])
    expect(stdout).toContain('invoice handlers')
    expect(stderr).toContain(log.id)
  })

  test('of two live ones neither is guessed, unless one runs the command', () => {
    const { offshoot, log, home, project } = withChat()
    const other = new ClaudeLog({ cwd: project }).turn('Otter work', 'Done.')
    other.save(home)
    const { status, stderr } = offshoot(['fork'])
    expect(status).toBe(1)
    for (const { id } of [log, other]) expect(stderr).toContain(id)
    expect(offshoot(['digest'], { env: { CLAUDE_CODE_SESSION_ID: log.id } }).stdout).toContain('invoice handlers')
  })

  test('a session that Claude Code has just left is not live', () => {
    const { offshoot, log, home, project } = withChat()
    new ClaudeLog({ cwd: project }).turn('Otter work', 'Done.').save(home)
    writeFiles(home, { '.claude/sessions/1.json': JSON.stringify({ pid: process.pid, sessionId: log.id }) })
    expect(offshoot(['digest']).stdout).toContain('invoice handlers')
  })

  test('sessions gives a pipe nothing but rows, and --limit the newest', () => {
    expect(sandbox().offshoot(['sessions'])).toMatchObject({ stdout: '', stderr: expect.stringContaining('No host') })
    const { offshoot, log, home, project } = withChat()
    utimesSync(new ClaudeLog({ cwd: project }).turn('Old otter work', 'Done.').save(home), 1000, 1000)
    const { stdout, stderr } = offshoot(['sessions', '--limit', '1', '--json'])
    expect(JSON.parse(stdout)).toMatchObject([{ session: { id: log.id } }])
    expect(stderr).toContain('older')
  })

  test('sessions lists each with its branch', () => {
    const { offshoot, path, log, home, project } = withChat()
    const child = new ClaudeLog({ cwd: project }).turn(offshoot(['fork', path, '--name', 'side']).stdout, 'Ready.')
    child.save(home)
    const { stdout } = offshoot(['sessions'])
    expect(stdout).toMatch(new RegExp(`${child.id} +claude +0 min +[\\d.]+ \\w+ +side`))
    expect(stdout).toMatch(new RegExp(`${log.id} .* main +Move billing`))
  })
})

describe.each(['digest', 'fork'])('%s with bad input', command => {
  test.each([
    ['a missing file', undefined, /not exist|no such|no file/i],
    ['an empty file', '', /empty/],
    ['a binary file', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1, 2, 0, 0]), /binary/],
    ['an unknown format', '{"a":1}\n{"b":2}\n', /not a/],
    ['a log with no conversation', new ClaudeLog().user('Caveat', { isMeta: true }).text(), /nothing to hand over/],
  ])('%s gives one line and stores nothing', (_, content, cause) => {
    const { offshoot, project, env } = sandbox()
    if (content !== undefined) writeFiles(project, { 'chat.jsonl': content })
    const { status, stdout, stderr } = offshoot([command, 'chat.jsonl'])
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
    expect(stderr).toMatch(/^offshoot: .*chat\.jsonl.*\n$/)
    expect(stderr).toMatch(cause)
    expect(existsSync(env.OFFSHOOT_HOME)).toBe(false)
  })

  test('a torn line is skipped and counted', () => {
    const { offshoot, project, log } = withChat()
    writeFiles(project, { 'chat.jsonl': `${log.text()}{"type":"user","mess` })
    const { stdout, stderr } = offshoot([command, 'chat.jsonl'])
    expect(stdout).toContain('invoice handlers')
    expect(stderr).toContain('Skipped 1 torn or corrupt line.')
  })
})
