import { execFileSync, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT, sandbox } from '../../support/sandbox.ts'

const { HOST_TESTS_PREFIX: prefix, HOST_TESTS_TARBALL: tarball } = process.env
const SAMPLE = join(ROOT, 'mcp/tour/sample-chat.jsonl')

test.each([
  ['globally from the tarball', 'bin'],
  ['globally from a clone', 'package/global-from-clone/bin'],
  ['globally from a git URL', 'package/global-from-git/bin'],
  ['in a project from the tarball', 'package/local-from-tarball/node_modules/.bin'],
  ['in a project from a git URL', 'package/local-from-git/node_modules/.bin'],
])('installed %s, the command forks', (_, bin) => {
  const { project, env } = sandbox()
  const offshoot = (...args) =>
    execFileSync(join(prefix, bin, 'offshoot'), args, { cwd: project, env, encoding: 'utf8', stdio: 'pipe' })
  expect(offshoot('fork', SAMPLE, '--name', 'pool')).toContain('Never change the public payload format')
  expect(offshoot('tree')).toContain('main  [claude]\n└─ pool')
})

test('run by the Node of the tests, which may be older, it forks or says why not', () => {
  const { project, env } = sandbox()
  const { status, stderr } = spawnSync(process.execPath, [join(prefix, 'bin/offshoot'), 'fork', SAMPLE], {
    cwd: project,
    env,
    encoding: 'utf8',
  })
  const isTooOld = Number.parseInt(process.versions.node, 10) < 22
  expect(stderr).toMatch(isTooOld ? /^offshoot: Offshoot was installed for Node 22\+/ : /^Forked/)
  expect(status).toBe(isTooOld ? 1 : 0)
})

test('the package holds only what runs, with its licence notices', () => {
  const files = execFileSync('tar', ['-tzf', tarball], { encoding: 'utf8' }).trim().split('\n')
  expect(files).toContain('package/dist/THIRD-PARTY-NOTICES.txt')
  expect(files.filter(file => !file.startsWith('package/dist/')).sort()).toEqual([
    'package/LICENSE',
    'package/README.md',
    'package/package.json',
    'package/plugin/dsh/cordis.patch.yml',
  ])
})
