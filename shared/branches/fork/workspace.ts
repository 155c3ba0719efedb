import { existsSync } from 'node:fs'
import { findProject, type Project } from '../../base/project.ts'
import type { DigestOptions, Workspace } from '../../digest/digest.ts'
import { redact } from '../../transcript/redaction.ts'
import type { Transcript } from '../../transcript/turn.ts'

const GIT_TIMEOUT_MS = 1500
const BRANCH = /^# branch\.head (?!\(detached\))(.+)/
const COMMIT = /^# branch\.oid ([\da-f]{7})/
/** The fields of a changed, an unmerged and an untracked file. */
const BEFORE_PATH = /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) /

export type Surroundings = Pick<DigestOptions, 'roots' | 'gitBranch' | 'workspace'>

/** What a digest says about a session's folder. Git is asked only where that folder is on this machine. */
export async function surroundingsOf({ cwd, gitBranch }: Pick<Transcript, 'cwd' | 'gitBranch'>): Promise<Surroundings> {
  const project = projectAt(cwd)
  const workspace = project?.isRepository ? await readWorkspace(project.worktree) : undefined
  return { roots: rootsOf(cwd), gitBranch, workspace }
}

/** The folders that a session's paths are shown relative to. */
export function rootsOf(cwd: string | undefined): string[] {
  return [projectAt(cwd)?.worktree, cwd].filter(root => root !== undefined)
}

function projectAt(folder: string | undefined): Project | undefined {
  return folder && existsSync(`${folder}/.`) ? findProject(folder) : undefined
}

async function readWorkspace(worktree: string): Promise<Workspace | undefined> {
  const entries = (await gitStatus(worktree))?.split('\0').filter(Boolean)
  if (!entries) return undefined
  const header = (pattern: RegExp): string | undefined => entries.map(entry => pattern.exec(entry)?.[1]).find(Boolean)
  return {
    gitBranch: header(BRANCH),
    commit: header(COMMIT),
    uncommitted: entries.filter(entry => !entry.startsWith('#')).map(entry => entry.replace(BEFORE_PATH, '')),
  }
}

/** Gives nothing when git is missing or slow: a fork does not depend on it. */
async function gitStatus(cwd: string): Promise<string | undefined> {
  const { execFile } = await import('node:child_process')
  const readOnly = ['--no-optional-locks', '-c', 'core.fsmonitor=false']
  const status = ['status', '--porcelain=v2', '--branch', '--no-renames', '--no-ahead-behind', '-z']
  return new Promise(resolve => {
    execFile('git', [...readOnly, ...status], { cwd, timeout: GIT_TIMEOUT_MS, windowsHide: true }, (error, output) =>
      resolve(error ? undefined : redact(output)),
    )
  })
}
