import { expect, test } from 'vitest'
import { surroundingsOf } from '../../shared/branches/fork/workspace.ts'
import { git, scratchFolder, writeFiles } from '../support/sandbox.ts'

const workspaceOf = async cwd => (await surroundingsOf({ cwd })).workspace

function repository() {
  const folder = scratchFolder()
  git(folder, 'init')
  return folder
}

function commit(folder, files) {
  writeFiles(folder, files)
  git(folder, 'add', '.')
  git(folder, 'commit', '-m', 'Change')
  return git(folder, 'rev-parse', 'HEAD').slice(0, 7)
}

test('a repository with no commit has only its branch', async () => {
  expect(await workspaceOf(repository())).toEqual({ gitBranch: 'main', uncommitted: [] })
})

test('changed, conflicting and new files are uncommitted, whatever their names', async () => {
  const folder = repository()
  commit(folder, { 'cart 1.js': 'a', '订单.js': 'a' })
  git(folder, 'switch', '-c', 'side')
  commit(folder, { '订单.js': 'b' })
  git(folder, 'switch', 'main')
  const head = commit(folder, { '订单.js': 'c' })
  expect(() => git(folder, 'merge', 'side')).toThrow()
  writeFiles(folder, { 'cart 1.js': 'b', '# notes.md': '' })
  expect(await workspaceOf(folder)).toEqual({
    gitBranch: 'main',
    commit: head,
    uncommitted: ['cart 1.js', '订单.js', '# notes.md'],
  })
})

test('a detached head has a commit and no branch', async () => {
  const folder = repository()
  const head = commit(folder, { 'a.js': '' })
  git(folder, 'switch', '--detach')
  expect(await workspaceOf(folder)).toEqual({ commit: head, uncommitted: [] })
})
