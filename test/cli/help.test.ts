import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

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
