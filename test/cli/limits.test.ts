// The stated limits, through the command, with a small heap and a measured peak.
import { appendFileSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { MAX_LINE_BYTES, MAX_TEXT_BYTES, MAX_TRANSCRIPT_BYTES } from '../../shared/base/limits.ts'
import { ClaudeLog } from '../support/claude-log.ts'
import { sandbox, writeFiles } from '../support/sandbox.ts'

const MAX_PEAK_KB = 250_000
const TELL_PEAK = `process.on('exit', () => console.error(process.resourceUsage().maxRSS))`

function capped() {
  const { home, project, offshoot } = sandbox()
  writeFiles(home, { 'peak.cjs': TELL_PEAK })
  const NODE_OPTIONS = `--max-old-space-size=64 --require ${JSON.stringify(join(home, 'peak.cjs'))}`
  const log = new ClaudeLog({ cwd: project }).turn('Match the mock-ups', 'Looking at them.')
  const path = log.save(home)
  onTestFinished(() => rmSync(path))

  function run(...args) {
    const { status, stdout, stderr } = offshoot(args, { env: { NODE_OPTIONS } })
    const said = stderr.trimEnd().split('\n')
    expect(Number(said.pop()), stderr).toBeLessThan(MAX_PEAK_KB)
    return { status, stdout, said }
  }
  return { log, path, run }
}

test.each([
  [MAX_TRANSCRIPT_BYTES + 1, 'over 2 GB'],
  [10 * MAX_LINE_BYTES, 'a line over 64 MB'],
])('a log of %i bytes that ends in one long line is refused', (bytes, cause) => {
  const { path, run } = capped()
  truncateSync(path, bytes)
  expect(run('fork', path)).toEqual({ status: 1, stdout: '', said: [expect.stringContaining(cause)] })
})

// Windows has no room for such a command line.
test.skipIf(process.platform === 'win32')('a note is refused from one byte over the limit', () => {
  const { run } = capped()
  const atLimit = `${'字'.repeat(Math.floor(MAX_TEXT_BYTES / 3))}.`
  const note = text => run('note', '--branch', 'main', text)
  expect(note(`${atLimit}.`)).toMatchObject({ status: 1, said: [expect.stringContaining('limit of 100 kB')] })
  expect(note(atLimit).status).toBe(0)
})

test('a 600 MB log of 10 MB images gives the right digest', () => {
  const { log, path, run } = capped()
  const image = { type: 'image', source: { type: 'base64', data: 'A'.repeat(10_000_000) } }
  const append = write => {
    const written = log.lines.length
    write()
    appendFileSync(path, `${log.lines.slice(written).join('\n')}\n`)
    log.lines.fill('')
  }
  for (let at = 0; at < 60; at++) append(() => log.tool('Read', { file_path: `${at}.png` }, { output: [image] }))
  append(() => log.edit('src/header.css').say('The header now matches all sixty.'))
  expect(run('digest', path).stdout).toMatch(/Match the mock-ups.*matches all sixty.*src\/header\.css/s)
})
