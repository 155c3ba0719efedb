// What goes wrong around a host's own command. test/hosts/install runs the real ones.
import { expect, test } from 'vitest'
import { contentsOf, machine } from './machine.ts'

const RECORDER = 'echo "$@" >> "$HOME/calls"'

test.each(['claude', 'codex', 'dsh'])('without %s, install says so and changes nothing', host => {
  const { offshoot, home } = machine()
  const { status, stderr } = offshoot(['install', host])
  expect(stderr).toMatch(new RegExp(`^offshoot: .*There is no "${host}" on the PATH.*\n$`))
  expect(status).toBe(1)
  expect(contentsOf(home)).toEqual({})
})

test.each([
  ['claude', /run claude plugin marketplace add .*run claude plugin install 'offshoot@offshoot'.*create .*CLAUDE\.md/s],
  ['codex', /run codex plugin marketplace add .*run codex plugin add 'offshoot@offshoot'.*create .*AGENTS\.md/s],
  ['dsh', /run dsh plugin --profile web add 'file:.*\.tgz'.*create .*\.dsh.AGENTS\.md/s],
])('a dry run shows the commands of %s, and does not start it', (host, commands) => {
  const { offshoot, addProgram, home } = machine()
  addProgram(host, RECORDER)
  expect(offshoot(['install', host, '--dry-run', '--instructions']).stdout).toMatch(commands)
  expect(contentsOf(home)).toEqual({})
})

test.each([
  ['claude', '.claude/settings.json', '{"hooks": {', /not valid JSON \(line 1/],
  ['claude', '.claude/settings.json', '{\n// Claude Code refuses this\n}', /not valid JSON \(line 2: invalid comment/],
  ['codex', '.codex/config.toml', 'model = "a"\nnotify = [', /not valid TOML \(line 2\)/],
  ['dsh', '.dsh/profiles/web/package.json', '{"name"', /not valid JSON/],
])('%s is not started on settings that it cannot read', (host, path, text, cause) => {
  const { offshoot, addProgram, home } = machine({ [path]: text })
  const before = contentsOf(home)
  addProgram(host, RECORDER)
  expect(offshoot(['install', host]).stderr).toMatch(cause)
  expect(contentsOf(home)).toEqual(before)
})

test("a host's failure is passed on in one line, without its progress", () => {
  const { offshoot, addProgram } = machine()
  addProgram('codex', 'echo Working; echo "Error: blocked by policy\n  ask your administrator" >&2; exit 2')
  const { status, stderr } = offshoot(['install', 'codex'])
  expect(stderr).toMatch(
    /\noffshoot: Codex: `codex plugin .*` failed: Error: blocked by policy ask your administrator\n$/,
  )
  expect(status).toBe(1)
})

test('DSH is not started on a Node that is too old for it, and doctor names that cause', () => {
  const { offshoot, addProgram, home, write } = machine()
  addProgram('dsh', RECORDER)
  addProgram('node', 'echo v20.19.0')
  expect(offshoot(['install', 'dsh']).stderr).toBe(
    'offshoot: DSH: It needs Node 22 or newer, and the PATH has v20.19.0.\n',
  )
  expect(contentsOf(home)).toEqual({})
  write('.dsh/profiles/web/package.json', '{"dependencies":{"offshoot":"file:offshoot.tgz"}}')
  expect(offshoot(['doctor']).stdout).toMatch(/DSH +broken +It needs Node 22/)
})

test('an update does not turn on a plugin that the user turned off', () => {
  const { offshoot } = machine({ '.claude/settings.json': '{"enabledPlugins":{"offshoot@offshoot":false}}' })
  expect(offshoot(['install']).stdout).toBe('Claude Code: skipped. It is turned off there.\n')
})

test('Codex gets the guidance in the file that overrides the other', () => {
  const { offshoot, addProgram } = machine({ '.codex/AGENTS.override.md': 'Be brief.\n' })
  addProgram('codex')
  expect(offshoot(['install', 'codex', '--instructions', '--dry-run']).stdout).toMatch(/edit .*AGENTS\.override\.md/)
})

test('settings that came from another machine lose our entries, and nothing else', () => {
  const ours = { extraKnownMarketplaces: { offshoot: { source: { path: '/there' } } } }
  const settings = { ...ours, enabledPlugins: { 'other@theirs': true, 'offshoot@offshoot': true } }
  const { offshoot, read } = machine({ '.claude/settings.json': JSON.stringify(settings) })
  expect(offshoot(['uninstall', 'claude']).stdout).toMatch(/^Claude Code: removed/)
  expect(read('.claude/settings.json')).toBe('{"extraKnownMarketplaces":{},"enabledPlugins":{"other@theirs":true}}')
})
