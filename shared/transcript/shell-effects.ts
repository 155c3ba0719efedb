// What a shell script does: which files it reads or changes, and what its exit code means.
import { posix } from 'node:path'
import { isOwnProgram } from './own.ts'
import { type SimpleCommand, simpleCommands } from './shell.ts'
import { filesChangedBy, filesReadBy } from './shell-files.ts'

export interface ShellEffects {
  /** `read` and `search` are scripts that only look, and `edit` is one that only applies a patch. */
  verb: 'run' | 'read' | 'search' | 'edit'
  paths: string[]
  /** It runs Offshoot and nothing else of note. */
  isOwn: boolean
  /** It runs tests, a build or a linter. */
  isCheck: boolean
  /** Its exit code is that of a later command, as in `npm test | tail`. */
  hidesStatus: boolean
  /** Exit code 1 means "no match" or "they differ". */
  answersNoWithOne: boolean
  /** It commits, or opens a pull request or an issue. */
  hasMilestone: boolean
}

const names = (text: string): ReadonlySet<string> => new Set(text.split(' '))
const READERS = names('cat head tail nl sed less bat Get-Content')
const SEARCHERS = names('rg grep egrep fgrep ag find fd ls tree Select-String Get-ChildItem')
const PASSIVE = new Set([...READERS, ...SEARCHERS, ...names('cd echo printf pwd wc sort uniq cut tr true')])
const NO_IS_ONE = names('rg grep egrep fgrep ag diff cmp test [ which pgrep')
const RUNS_NO_CHECK = names('git gh mkdir rm mv cp touch curl awk diff test for')
const COMMITS = names('commit cherry-pick revert')
const CHECK = /(?:test|lint|check|build|clippy|spec)s?\b|\b(?:tsc|vet|make|jest|mypy|ruff|pyright|mocha)\b/
/** Holds a variable or a pattern, or is scratch space or a tool's own. */
const NOT_A_PROJECT_FILE =
  /[$`*?{\n]|^(?:\/dev\/|\/tmp\/|\/private\/|[-=&]|\.{0,2}\/?$|\d+$|nul$)|(?:^|\/)(?:\.git|node_modules)(?:\/|$)/
const ABSOLUTE = /^(?:[/~]|[A-Za-z]:[\\/])/
const MAX_PATH_CHARS = 500

export function shellEffects(script: string, folder = ''): ShellEffects {
  const commands = simpleCommands(script)
  const effects: ShellEffects = {
    verb: 'run',
    paths: pathsOf(commands, folder, filesChangedBy),
    isOwn: false,
    isCheck: false,
    hidesStatus: false,
    answersNoWithOne: answersNoWithOne(commands.at(-1)),
    hasMilestone: false,
  }
  const acting = commands.filter(acts)
  if (acting.length > 0) addActing(effects, acting, commands.at(-1))
  else if (effects.paths.length === 0 && commands.some(looks)) {
    effects.paths = pathsOf(commands, folder, filesPrintedBy)
    effects.verb = effects.paths.length > 0 ? 'read' : 'search'
  }
  return effects
}

function addActing(effects: ShellEffects, acting: SimpleCommand[], last: SimpleCommand | undefined): void {
  if (acting.every(({ program }) => program === 'apply_patch')) effects.verb = 'edit'
  effects.isOwn = acting.every(isOwnProgram)
  effects.hasMilestone = acting.some(isMilestone)
  for (const command of acting) {
    if (!isCheck(command)) continue
    effects.isCheck = true
    if (command.operator === '&&') effects.answersNoWithOne = false
    else if (command !== last) effects.hidesStatus = true
  }
}

function acts({ program }: SimpleCommand): boolean {
  return !PASSIVE.has(program)
}

function looks({ program }: SimpleCommand): boolean {
  return READERS.has(program) || SEARCHERS.has(program)
}

function filesPrintedBy(command: SimpleCommand): string[] {
  return READERS.has(command.program) ? filesReadBy(command) : []
}

function isCheck({ program, args }: SimpleCommand): boolean {
  const namesCheck = (word: string): boolean => word.length < 80 && CHECK.test(word)
  return !RUNS_NO_CHECK.has(program) && (namesCheck(program) || args.slice(0, 3).some(namesCheck))
}

function answersNoWithOne(last: SimpleCommand | undefined): boolean {
  return NO_IS_ONE.has((last?.program === 'git' ? last.args[0] : last?.program) ?? '')
}

function isMilestone({ program, args }: SimpleCommand): boolean {
  if (program === 'git') return args.some(arg => COMMITS.has(arg))
  return (program === 'gh' || program === 'glab') && args[1] === 'create'
}

/** Follows each `cd`, so that a path is relative to where the script started. */
function pathsOf(commands: SimpleCommand[], start: string, filesOf: (command: SimpleCommand) => string[]): string[] {
  const paths: string[] = []
  let folder = start
  for (const command of commands) {
    if (command.program === 'cd') folder = locate(command.args[0] ?? '~', folder).slice(0, MAX_PATH_CHARS)
    for (const file of filesOf(command)) {
      if (file.length > MAX_PATH_CHARS || NOT_A_PROJECT_FILE.test(file)) continue
      const path = locate(file, folder)
      if (path === file || !NOT_A_PROJECT_FILE.test(path)) paths.push(path)
    }
  }
  return paths.length > 1 ? [...new Set(paths)] : paths
}

function locate(path: string, folder: string): string {
  return folder === '' || ABSOLUTE.test(path) ? path : posix.join(folder, path)
}
