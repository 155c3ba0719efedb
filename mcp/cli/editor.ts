import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Lets the person change a text in their own editor. Gives nothing if it fails, or if they leave no text. */
export function edit(text: string): string | undefined {
  const editor = process.env.VISUAL || process.env.EDITOR || (process.platform === 'win32' ? 'notepad' : 'vi')
  const folder = mkdtempSync(join(tmpdir(), 'offshoot-'))
  const file = join(folder, 'summary.md')
  // Ctrl-C reaches this process too, which has to outlive the editor to clean up.
  const outlive = (): void => undefined
  process.on('SIGINT', outlive)
  try {
    writeFileSync(file, `${text}\n`)
    // As with git, the setting is a command line of the user's own, such as `code --wait`.
    const { status } = spawnSync(`${editor} "${file}"`, { shell: true, stdio: 'inherit' })
    return (status === 0 && readFileSync(file, 'utf8').trim()) || undefined
  } finally {
    rmSync(folder, { recursive: true, force: true })
    process.off('SIGINT', outlive)
  }
}
