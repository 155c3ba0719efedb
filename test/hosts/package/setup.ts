// Installing needs the registry, so it is done here. The tests then run each install with no network.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { git, ROOT, writeFiles } from '../../support/sandbox.ts'
import { installEnvironment, run } from '../support/provision.ts'

export function setup({ tarball, prefix }) {
  const env = installEnvironment()
  const at = name => join(prefix, 'package', name)

  // What git tracks, with uncommitted changes, as a repository that has nothing installed or built.
  writeFiles(at('source'), { '.keep': '' })
  run(
    'sh',
    [
      '-c',
      'git ls-files -coz --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$0"',
      at('source'),
    ],
    { cwd: ROOT },
  )
  rmSync(at('source/.keep'))
  git(at('source'), 'init')
  git(at('source'), 'add', '.')
  git(at('source'), 'commit', '-m', 'Snapshot')
  const url = `git+${pathToFileURL(at('source'))}`

  run('npm', ['install', '--global', '--install-links', '--prefix', at('global-from-git'), url], { env })
  run('npm', ['install', '--global', '--install-links', '--prefix', at('global-from-clone'), '.'], {
    cwd: at('source'),
    env,
  })
  for (const [name, source] of Object.entries({ 'local-from-git': url, 'local-from-tarball': tarball })) {
    writeFiles(at(name), { 'package.json': '{"private":true}' })
    run('npm', ['install', '--prefer-offline', source], { cwd: at(name), env })
  }
}
