// The steps of a shell command, and which of them check or save the work.
import { clip } from '../../base/text.ts'
import type { Action } from '../../transcript/turn.ts'

const SCRIPT_CHARS = 600
const STEP = /(?:"[^"]*"?|'[^']*'?|&\d|[^;&()\n])+/g
const PIPE = / (?:\||\d?>|<<)/

const CHECKS = {
  test: ['test', 'tests', 'pytest', 'vitest', 'jest', 'ctest', 'nextest', 'rspec', 'phpunit'],
  lint: ['lint', 'eslint', 'golangci-lint', 'clippy', 'ruff'],
  types: ['typecheck', 'tsc', 'mypy'],
  build: ['build'],
  vet: ['vet'],
  check: ['check'],
}
const NEVER_CHECKS = new Set(['git', 'gh', 'rm', 'mv', 'cp', 'mkdir', 'chmod', 'touch', 'curl', 'open'])
/** Their failures are answers, not faults, and their successes put nothing right. */
const LOOKS = 'ls cat head tail grep rg find sed awk wc which command test [ diff stat pwd jq'
const GIT_LOOKS = new Set(['status', 'diff', 'log', 'show', 'blame', 'remote', 'rev-parse', 'ls-files', 'grep'])
const SHELL_WORDS = 'cd export source set echo printf sleep for if while until do done then fi #'
const INCIDENTAL = new Set(`${LOOKS} ${SHELL_WORDS}`.split(' '))
const SAVES = ['git commit', 'git push', 'gh pr create']
const AROUND_SAVES = ['git add', 'git branch', 'git checkout -b', 'git switch', 'gh pr view']

/** The commands that do the work, without pipes and redirections. */
export function stepsOf({ command, text }: Action): string[] {
  const script = clip(command ?? text.slice(text.indexOf(' ') + 1), SCRIPT_CHARS)
  const [beforeDocument = ''] = script.replaceAll('\\\n', '').split(/"?\$\(cat <<|<</, 1)
  const steps = (beforeDocument.match(STEP) ?? []).map(step => (step.split(PIPE, 1)[0] ?? '').trim())
  return steps.filter(step => step && !isIncidental(step))
}

function isIncidental(step: string): boolean {
  const [program = '', action = ''] = step.split(' ', 2)
  if (step.endsWith(' --help')) return true
  return program === 'git' ? GIT_LOOKS.has(action) : INCIDENTAL.has(program)
}

/** The kind of check that a step runs, if any. Quoted words are a message or a script, and name none. */
export function checkOf(step: string): string | undefined {
  const [unquoted = ''] = step.split(/["']/, 1)
  const words = unquoted
    .replace(/^\S*\//, '')
    .replaceAll(':', ' ')
    .split(' ')
  if (NEVER_CHECKS.has(words[0] ?? '')) return undefined
  return Object.entries(CHECKS).find(([, names]) => words.some(word => names.includes(word)))?.[0]
}

/** The program and its first argument, or the script that it runs. Its folder, flags and version (`python3`) aside. */
export function programOf(step: string): string {
  const [program = '', ...rest] = step.split(' ').filter(word => !word.startsWith('-') && !word.includes('='))
  return [
    program.slice(program.lastIndexOf('/') + 1).replace(/[\d.]+$/, ''),
    ...rest.slice(0, rest[0] === 'run' ? 2 : 1),
  ].join(' ')
}

/** The files and folders that a check is limited to. */
export function targetsOf(step: string): string[] {
  const args = step.split(' ').filter(word => !word.includes('='))
  return args
    .slice(1)
    .filter(word => /\w[./]\w|\/\w/.test(word))
    .map(word => word.replace(/^\.\/|\/?\.\.\.$/g, ''))
}

export function isSave({ verb, outcome, command = '' }: Action): boolean {
  return verb === 'run' && outcome === 'ok' && SAVES.some(save => command.includes(save))
}

/** Whether the actions commit, push or open a pull request, and do no other work. */
export function onlySaves(actions: Action[]): boolean {
  if (actions.some(({ verb }) => verb === 'edit' || verb === 'delegate')) return false
  const steps = actions.filter(({ verb }) => verb === 'run').flatMap(stepsOf)
  const isAmong = (starts: string[], step: string): boolean => starts.some(start => step.startsWith(start))
  const isPart = (step: string): boolean => isAmong([...SAVES, ...AROUND_SAVES], step) || checkOf(step) !== undefined
  return steps.some(step => isAmong(SAVES, step)) && steps.every(isPart)
}
