// Writing a document to disk without ever replacing someone else's words.
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { OffshootError } from '../../base/error.ts'
import { slug } from '../names.ts'
import type { Scope } from '../scope.ts'
import { derivedId } from '../store/ids.ts'
import type { Branch } from '../store/rows.ts'
import { branchDocument } from './branch-document.ts'
import { mainDocument } from './main-document.ts'

/** For `main` it is the decision log. */
export function documentOf(scope: Scope, branch: Branch): Promise<string> {
  return branch.parentId ? branchDocument(scope, branch.id) : mainDocument(scope)
}

/** Writes under `exports/` in the project, beside any file that is in the way, and returns the path. */
export async function exportToProject(scope: Scope, branch: Branch): Promise<string> {
  const folder = join(scope.project.worktree, 'exports')
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new OffshootError('conflict', `${folder} is a file or a link, not a folder. Move it, then export again.`)
  }
  const stem = branch.parentId ? `branch-${slug(branch.name) || branch.id}` : 'decision-log'
  const document = await documentOf(scope, branch)
  const owner = ownerOf(scope, branch)
  let path = join(folder, `${stem}.md`)
  for (let number = 2; !isReplaceable(path, owner); number++) path = join(folder, `${stem}-${number}.md`)
  return writeSealed(path, document, owner)
}

export async function exportToFile(scope: Scope, branch: Branch, path: string): Promise<string> {
  const document = await documentOf(scope, branch)
  const owner = ownerOf(scope, branch)
  if (!isReplaceable(path, owner)) {
    throw new OffshootError(
      'conflict',
      `${path} exists and is not an unedited export of "${branch.name}". Choose another file.`,
    )
  }
  return writeSealed(path, document, owner)
}

function writeSealed(path: string, document: string, owner: string): string {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, document + seal(document, owner))
  return path
}

/** `main` goes by its project, because it gets a new id when that is made again, as the demo's is. */
function ownerOf({ project }: Scope, branch: Branch): string {
  return branch.parentId ? branch.id : project.root
}

/** The last line of an export. It no longer fits once anyone has edited the file. */
function seal(document: string, owner: string): string {
  return `\n<!-- Exported by Offshoot: ${derivedId(owner, document).replaceAll('-', '_')} -->\n`
}

function isReplaceable(path: string, owner: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) return !stats
  const content = readFileSync(path, 'utf8').replaceAll('\r\n', '\n')
  const document = content.slice(0, -seal('', owner).length)
  return content === document + seal(document, owner)
}
