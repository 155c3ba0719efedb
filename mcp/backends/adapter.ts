// What each backend's adapter provides, and the warm processes that serve them.
import type * as z from 'zod'
import type { Project } from '../../shared/base/project.ts'
import { BACKENDS, type BackendName } from './catalogue.ts'
import { BackendFault, notInstalled } from './fault.ts'
import { Link } from './link.ts'
import { locateBackend } from './presence.ts'
import type { Launch } from './program.ts'

export interface Adapter {
  name: BackendName
  env: NodeJS.ProcessEnv
  /** Where it runs. Left out, in the caller's checkout. */
  folderFor?(project: Project): string
  /** Throws a `BackendFault` unless it could answer about this project. */
  probe(launch: Launch, project: Project): Promise<void>
}

export async function launchOf({ name, env, folderFor }: Adapter, project: Project): Promise<Launch> {
  const path = await locateBackend(name)
  if (!path) throw notInstalled(name)
  return { name, path, env, folder: folderFor?.(project) ?? project.worktree }
}

interface Warm {
  link: Link
  users: number
  /** After a fault it serves no new call, so that a mended install or index is seen at once. */
  isRetired: boolean
}

const warm = new Map<string, Warm>()

/** Runs `use` on the backend's process for this project, which stays for the next call. */
export async function withWarm<Value>(
  adapter: Adapter,
  project: Project,
  use: (link: Link) => Promise<Value>,
): Promise<Value> {
  const key = `${adapter.name} ${project.worktree}`
  const entry = usable(key) ?? start(key, await launchOf(adapter, project))
  entry.users++
  try {
    return await use(entry.link)
  } catch (error) {
    entry.isRetired ||= error instanceof BackendFault
    throw error
  } finally {
    if (--entry.users === 0 && entry.isRetired) entry.link.close()
  }
}

/** Runs `use` on a process of its own. */
export async function withCold(launch: Launch, use: (link: Link) => Promise<unknown>): Promise<void> {
  const link = new Link(launch)
  await use(link).finally(() => link.close())
}

export function parsed<Value>(name: BackendName, schema: z.ZodType<Value>, data: unknown): Value {
  const result = schema.safeParse(data)
  if (result.success) return result.data
  throw new BackendFault('broken', `${name} answered in a form that Offshoot does not know`, BACKENDS[name].install)
}

function usable(key: string): Warm | undefined {
  const entry = warm.get(key)
  return entry?.link.isOpen && !entry.isRetired ? entry : undefined
}

function start(key: string, launch: Launch): Warm {
  // Another call may have started it while this one looked for the program.
  const entry = usable(key) ?? { link: new Link(launch), users: 0, isRetired: false }
  warm.set(key, entry)
  return entry
}
