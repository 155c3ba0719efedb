import type { ServerEntry } from './server-entry.ts'
import type { Step } from './step.ts'

/** One place that Offshoot can be installed. Most hosts have one; a host with two editions has two. */
export interface Target {
  title: string
  /** What is left for the user to do after an install. */
  afterwards: string
  /** The host installs its own copy of the package, where others run this one with this Node. */
  hasOwnCopy?: boolean
  /** Whether the host is on this machine. */
  isPresent(): boolean
  /** Never starts the host, which is slow and lets it write. */
  findCopy(): Copy | undefined
  /** These two only plan, and throw before anything is changed. */
  planInstall(): Step[]
  planUninstall(): Step[]
}

/** Offshoot as a host has it. */
export interface Copy {
  /**
   * `current`: installing would change nothing. `stale`: it would.
   * `off`: the user disabled it. `custom`: the user wrote its entry. An update leaves those two alone.
   */
  state: 'current' | 'stale' | 'off' | 'custom'
  /** The version of the plugin's own files. */
  version?: string
  /** How its tools are started, where that can be tried outside the host. */
  server?: ServerEntry
  /** A cause of failure that installing again would not mend, with the way to mend it. */
  obstacle?: string
}

export interface Host {
  targets(): Target[]
  /** Its global instruction files, starting with the one that it reads. */
  instructionFiles(): string[]
}
