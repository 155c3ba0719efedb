// A host copies a plugin away from this package and its SQLite, so the plugin reaches back by absolute paths.
import { join } from 'node:path'
import { packagePath } from '../base/paths.ts'
import { shellLine } from './shell-line.ts'

interface Installation {
  node: string
  packageRoot: string
  platform: NodeJS.Platform
}

export function thisInstallation(): Installation {
  return { node: process.execPath, packageRoot: packagePath(), platform: process.platform }
}

/**
 * Fills one file of a plugin. Placeholders stand only inside JSON or JavaScript strings:
 * `{{node}}`, `{{path FILE}}` for a file of the package, and `{{shell FILE}}` for a command that runs it.
 */
export function fillPlaceholders(template: string, installation: Installation = thisInstallation()): string {
  const { node, packageRoot, platform } = installation
  return template.replace(/\{\{(node|path|shell)(?: ([\w./-]+))?\}\}/g, (_, kind: string, file = '') => {
    const path = join(packageRoot, file)
    const value = { node, path, shell: shellLine([node, path], platform) }[kind]
    return JSON.stringify(value).slice(1, -1)
  })
}
