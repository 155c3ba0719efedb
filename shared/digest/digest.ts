export type Language = 'en' | 'zh'

export type SectionName = 'goal' | 'rules' | 'conclusion' | 'decisions' | 'done' | 'open' | 'errors' | 'state'

export interface Digest {
  language: Language
  /** The lines of each section that has any, as they stand in `text`. */
  sections: Partial<Record<SectionName, string[]>>
  /** The draft, from its opening to its closing marker. */
  text: string
}

/** What the project's folder shows now, when it is at hand. */
export interface Workspace {
  gitBranch?: string
  /** A short hash. */
  commit?: string
  uncommitted: string[]
}

export interface DigestOptions {
  /** The new branch's name; none for a digest that is only printed. */
  branch?: string
  parent: string
  /** Goes into the closing marker, which binds the new session. It also works as the `branch` of a recall. */
  forkId?: string
  goal?: string
  maxChars?: number
  /** Paths are shown relative to the first of these folders that holds them. */
  roots: string[]
  /** The git branch that the log records, for when there is no `workspace`. */
  gitBranch?: string
  workspace?: Workspace
  /** Saved notes and merged summaries that the session may see, oldest first. */
  notes?: string[]
  /** Names of the changed definitions by relative path, from the code graph. */
  changedSymbols?: Record<string, string[]>
}

export interface SummaryOptions {
  roots: string[]
  maxChars?: number
  /** The branch's notes, and summaries merged into it, that no earlier merge covered. */
  notes?: string[]
  /** Files that the target also changed since the fork. */
  changedOnBothSides?: string[]
  /** Calls from elsewhere into what the branch changed, each as `name ← path:line`. */
  callers?: string[]
}
