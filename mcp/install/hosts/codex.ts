import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parse, TomlError } from 'smol-toml'
import { findProgram } from '../../../shared/base/find-program.ts'
import { hostFolder, pathsBelow } from '../../../shared/transcript/format.ts'
import { type Json, object, string } from '../../../shared/transcript/json.ts'
import {
  describePlugin,
  holdsCurrentFiles,
  marketplaceFolder,
  NAME,
  PLUGIN_ID,
  writeMarketplaceStep,
} from '../marketplace.ts'
import { keepingOriginal, restoringOriginal } from '../originals.ts'
import { needProgram, runStep } from '../program.ts'
import { removeStep, type Step } from '../step.ts'
import type { Copy, Host } from '../target.ts'
import { leftAlone, readText, realPath } from '../text-file.ts'

const TITLE = 'Codex'

const home = (): string => hostFolder('CODEX_HOME', '.codex')
const settingsPath = (): string => join(home(), 'config.toml')
const ourFolder = (): string => marketplaceFolder('codex', home(), '.codex')
const plugin = (...args: string[]): Step => runStep(needProgram('codex', TITLE), ['plugin', ...args])

export const codex: Host = {
  instructionFiles() {
    const usual = join(home(), 'AGENTS.md')
    const override = join(home(), 'AGENTS.override.md')
    return readText(override)?.trim() ? [override, usual] : [usual, override]
  },
  targets: () => [
    {
      title: TITLE,
      afterwards: "Start Codex, trust Offshoot's hook when it asks, then type $offshoot:fork to fork.",
      isPresent: () => findProgram('codex') !== undefined,
      findCopy,
      planInstall,
      planUninstall,
    },
  ],
}

interface Registration {
  /** The marketplace's folder. */
  source?: string
  /** The plugin's table in the settings. */
  entry: unknown
}

function registration(): Registration {
  const { marketplaces, plugins } = readSettings()
  return {
    source: string(object(object(marketplaces)[NAME]).source) || undefined,
    entry: object(plugins)[PLUGIN_ID],
  }
}

function readSettings(): Json {
  try {
    return parse((readText(settingsPath()) ?? '').replace(/^\uFEFF/, ''), { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    throw error instanceof TomlError ? leftAlone(settingsPath(), `is not valid TOML (line ${error.line})`) : error
  }
}

/** Codex records a folder with its links resolved. */
function isOurs(source: string | undefined): boolean {
  return source !== undefined && realPath(source) === realPath(ourFolder())
}

function findCopy(): Copy | undefined {
  if (!readText(settingsPath())?.includes(PLUGIN_ID)) return undefined
  const { source, entry } = registration()
  if (entry === undefined) return undefined
  // Codex runs its own copy of the plugin, and keeps one version of it.
  const [cache = join(ourFolder(), 'none')] = pathsBelow(join(home(), 'plugins/cache', NAME, NAME))
  const isCurrent = isOurs(source) && holdsCurrentFiles('codex', ourFolder()) && holdsCurrentFiles('codex', cache, NAME)
  return {
    ...describePlugin(cache, '.codex-plugin'),
    state: object(entry).enabled === false ? 'off' : isCurrent ? 'current' : 'stale',
  }
}

function planInstall(): Step[] {
  const { source, entry } = registration()
  if (findCopy()?.state === 'current') return []
  const steps = [writeMarketplaceStep('codex', ourFolder())]
  if (source && !isOurs(source)) steps.push(plugin('marketplace', 'remove', NAME))
  if (!isOurs(source)) steps.push(plugin('marketplace', 'add', ourFolder()))
  steps.push(plugin('add', PLUGIN_ID))
  return keepingOriginal(settingsPath(), source === undefined && entry === undefined, steps)
}

function planUninstall(): Step[] {
  const { source, entry } = registration()
  return [
    ...(entry ? [plugin('remove', PLUGIN_ID)] : []),
    ...(source ? [plugin('marketplace', 'remove', NAME)] : []),
    ...restoringOriginal(settingsPath()),
    ...(existsSync(ourFolder()) ? [removeStep(ourFolder())] : []),
  ]
}
