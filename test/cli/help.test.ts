import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

test.each([
  [['frok'], "unknown command 'frok' (Did you mean fork?) See `offshoot --help`."],
  [['export'], "missing required argument 'branch'. See `offshoot export --help`."],
  [['fork', '--token=made up'], /^offshoot: unknown option '--token'[^\n]* See `offshoot fork --help`/],
  [['model', 'sett'], 'See `offshoot model --help`.'],
  [['code', 'file_api'], "missing required argument 'file'. See `offshoot code file_api --help`."],
  [['digest', 'gone\u001b[2J'], /^\P{Cc}*\n$/u],
])('%j gets one plain line with the next step', (args, line) => {
  const { status, stderr } = sandbox().offshoot(args)
  expect(stderr).toMatch(line)
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/^offshoot: .*\n$/) })
})

test("each command's help has an example of it, whose options exist", () => {
  const { offshoot } = sandbox()
  const [commands] = offshoot(['--help']).stdout.split('Examples:')
  const names = commands.match(/(?<=^ {2})(?!help)[a-z]+/gm)
  expect(names).toContain('fork')
  for (const name of names) {
    const [usage, examples = ''] = offshoot([name, '--help']).stdout.split('Examples:')
    expect(examples, name).toContain(`offshoot ${name}`)
    if (usage.includes('Commands:')) continue
    for (const option of examples.match(/--[a-z-]+/g) ?? []) expect(usage, name).toContain(option)
  }
})
