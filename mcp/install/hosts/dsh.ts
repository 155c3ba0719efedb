import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { OffshootError } from '../../../shared/base/error.ts'
import { findProgram } from '../../../shared/base/find-program.ts'
import { hostFolder, pathsBelow } from '../../../shared/transcript/format.ts'
import { type Json, list, object, string } from '../../../shared/transcript/json.ts'
import { localAppData } from '../app-folders.ts'
import { parseSettings } from '../json-text.ts'
import { keepingOriginal, restoringOriginal } from '../originals.ts'
import { needProgram, nodeVersionOf, runStep } from '../program.ts'
import { COMMAND_FILE } from '../server-entry.ts'
import { removeStep, type Step } from '../step.ts'
import { TARBALL_NAME, tarballName, writeTarball } from '../tarball.ts'
import type { Copy, Host, Target } from '../target.ts'
import { readText } from '../text-file.ts'

const NAME = 'offshoot'
/** On an older Node, DSH and its pnpm end in a stack trace. */
const OLDEST_NODE = 22

const home = (): string => hostFolder('DSH_HOME', '.dsh')

interface Profile {
  name: 'web' | 'desktop'
  folder: string
  /** The `dsh` that may change it. */
  program(): string
}

export const dsh: Host = {
  instructionFiles: () => [join(home(), 'AGENTS.md')],
  targets() {
    const web: Target = {
      title: 'DSH',
      afterwards: 'Start or restart `dsh web`, then type /offshoot to fork.',
      isPresent: () => findProgram('dsh') !== undefined,
      ...operationsOn('web', () => needProgram('dsh', 'DSH')),
    }
    const desktopProgram = desktopPrograms().find(path => existsSync(path))
    if (!desktopProgram) return [web]
    const desktop: Target = {
      title: 'DSH Desktop',
      afterwards: 'Quit DSH Desktop fully, from the tray or the menu bar, and start it again.',
      isPresent: () => true,
      ...operationsOn('desktop', () => desktopProgram),
    }
    return web.isPresent() ? [web, desktop] : [desktop]
  },
}

function desktopPrograms(): string[] {
  if (process.platform === 'win32') {
    return [join(localAppData(), 'Programs', 'DeepSeek Harness', 'resources', 'runtime', 'cli', 'bin', 'dsh.cmd')]
  }
  if (process.platform !== 'darwin') return []
  return ['/', homedir()].map(root =>
    join(root, 'Applications/DeepSeek Harness.app/Contents/Resources/runtime/cli/bin/dsh'),
  )
}

function operationsOn(
  name: Profile['name'],
  program: Profile['program'],
): Pick<Target, 'hasOwnCopy' | 'findCopy' | 'planInstall' | 'planUninstall'> {
  const profile = { name, program, folder: join(home(), 'profiles', name) }
  return {
    hasOwnCopy: true,
    findCopy: () => findCopy(profile),
    planInstall: () => planInstall(profile),
    planUninstall: () => planUninstall(profile),
  }
}

function findCopy(profile: Profile): Copy | undefined {
  const manifest = manifestIn(profile.folder)
  const source = string(object(manifest.dependencies)[NAME])
  if (!source) return undefined
  const installed = join(profile.folder, 'node_modules', NAME)
  const version = string(manifestIn(installed).version) || undefined
  const isLoaded = list(object(object(manifest.dsh).profile).bundles).includes(NAME)
  const tarball = tarballName()
  const isCurrent = version && isLoaded && source.endsWith(tarball) && existsSync(join(profile.folder, tarball))
  const { node, obstacle } = nodeOf(profile)
  return {
    obstacle,
    state: isCurrent ? 'current' : 'stale',
    version,
    server: node ? { command: node, args: [join(installed, COMMAND_FILE), 'mcp'] } : undefined,
  }
}

function planInstall(profile: Profile): Step[] {
  const copy = findCopy(profile)
  if (copy?.state === 'current') return []
  const manifest = join(profile.folder, 'package.json')
  if (profile.name === 'desktop' && !existsSync(manifest)) {
    throw new OffshootError('not-found', 'It has no profile yet. Start it once, quit it, and try again.')
  }
  const { obstacle } = nodeOf(profile)
  if (obstacle) throw new OffshootError('external', obstacle)
  // pnpm needs the tarball at every later change to the profile, so it lives there and outlasts OFFSHOOT_HOME.
  const tarball = join(profile.folder, tarballName())
  const steps = [
    { summary: `pack Offshoot as ${tarball}`, apply: () => writeTarball(tarball) },
    plugin(profile, 'add', fileSpecifier(tarball)),
    ...tarballsIn(profile)
      .filter(path => path !== tarball)
      .map(removeStep),
  ]
  // A profile that DSH makes now is DSH's to keep.
  return keepingOriginal(manifest, !copy && existsSync(manifest), steps)
}

/** `dsh web` runs on the PATH's Node. Desktop has one inside it, which cannot be tried from here. */
function nodeOf(profile: Profile): { node?: string; obstacle?: string } {
  const node = profile.name === 'web' && findProgram('node')
  if (!node) return {}
  const version = nodeVersionOf(node)
  if (Number.parseInt(version.slice(1), 10) >= OLDEST_NODE) return { node }
  return { obstacle: `It needs Node ${OLDEST_NODE} or newer, and the PATH has ${version}.` }
}

function planUninstall(profile: Profile): Step[] {
  return [
    ...(findCopy(profile) ? [plugin(profile, 'remove', NAME)] : []),
    ...restoringOriginal(join(profile.folder, 'package.json')),
    ...tarballsIn(profile).map(removeStep),
  ]
}

/** On Windows DSH hands its arguments to a shell unquoted. pnpm runs in the profile, so the bare name will do. */
function fileSpecifier(tarball: string): string {
  const wouldSplit = process.platform === 'win32' && /[\s&^%()]/.test(tarball)
  return `file:${wouldSplit ? basename(tarball) : tarball}`
}

function plugin(profile: Profile, ...args: string[]): Step {
  // Some versions of pnpm fail over a build that they skipped, though SQLite comes built.
  return runStep(profile.program(), ['plugin', '--profile', profile.name, ...args, '--config.strict-dep-builds=false'])
}

function tarballsIn(profile: Profile): string[] {
  return pathsBelow(profile.folder).filter(path => TARBALL_NAME.test(basename(path)))
}

function manifestIn(folder: string): Json {
  const path = join(folder, 'package.json')
  return parseSettings(path, readText(path))
}
