import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { planInstructions, planInstructionsRemoval } from '../../mcp/install/instructions.ts'
import { GUIDANCE } from '../../shared/tools/guidance.ts'
import { scratchFolder } from '../support/sandbox.ts'
import { machine } from './machine.ts'

const BLOCK = `<!-- offshoot:begin -->\n${GUIDANCE}\n<!-- offshoot:end -->\n`
const OLD_BLOCK = '<!-- offshoot:begin -->\nOld words.\n<!-- offshoot:end -->\n'
const FOREIGN = '<!-- other:begin -->\nUse the other tool.\n<!-- other:end -->\n'

function instructionFile(text) {
  const path = join(scratchFolder(), 'CLAUDE.md')
  if (text !== undefined) writeFileSync(path, text)
  const applyAll = steps => steps.map(step => step.apply())
  return {
    path,
    read: () => (existsSync(path) ? readFileSync(path, 'utf8') : undefined),
    remove: () => applyAll(planInstructionsRemoval(path)),
    keep() {
      const { outcome, steps } = planInstructions(path)
      applyAll(steps)
      return outcome
    },
  }
}

test.each([
  ['no file', undefined, BLOCK],
  ['an empty file', '', BLOCK],
  ['only a byte order mark', '\uFEFF', `\uFEFF${BLOCK}`],
  ["another tool's block", FOREIGN, `${FOREIGN}\n${BLOCK}`],
  ['no final newline', '用中文回答', `用中文回答\n\n${BLOCK}`],
  ['CRLF', '\uFEFF# Mine\r\n', `\uFEFF# Mine\r\n\r\n${BLOCK.replaceAll('\n', '\r\n')}`],
  ['lone CRs', '# Mine\r', `# Mine\r\r${BLOCK.replaceAll('\n', '\r')}`],
  ['a marker in a sentence', 'See <!-- offshoot:begin -->.\n', `See <!-- offshoot:begin -->.\n\n${BLOCK}`],
])('with %s, the block is created once and removed without trace', (_, text, expected) => {
  const file = instructionFile(text)
  expect([file.keep(), file.keep()]).toEqual(['created', 'unchanged'])
  expect(file.read()).toBe(expected)
  file.remove()
  expect(file.read()).toBe(text)
})

test('an old block is updated where it stands, and a repeat of it goes', () => {
  const file = instructionFile(`# Mine\n\n${OLD_BLOCK}\n${FOREIGN}\n${OLD_BLOCK}`)
  expect(file.keep()).toBe('updated')
  expect(file.read()).toBe(`# Mine\n\n${BLOCK}\n${FOREIGN}`)
})

test('removal keeps what was written later, before and after the block', () => {
  const file = instructionFile('# Mine\n')
  file.keep()
  writeFileSync(file.path, `First.\n${file.read()}\n${FOREIGN}`)
  file.remove()
  expect(file.read()).toBe(`First.\n# Mine\n\n${FOREIGN}`)
})

test('a block that has lost a marker is left alone', () => {
  const text = `<!-- offshoot:begin -->\nOld words.\n\nMy own rules.\n${OLD_BLOCK}`
  const file = instructionFile(text)
  expect(file.keep).toThrow(/in pairs, and was left as it is/)
  expect(file.remove).toThrow(/in pairs/)
  expect(file.read()).toBe(text)
})

test('a host with no such file says so, and a failed install writes none', () => {
  const { offshoot, home } = machine()
  expect(offshoot(['install', 'cursor', '--instructions']).stdout).toContain('Instructions: skipped.')
  expect(offshoot(['install', 'claude', '--instructions']).status).toBe(1)
  expect(existsSync(join(home, '.claude'))).toBe(false)
})
