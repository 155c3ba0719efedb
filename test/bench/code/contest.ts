// usage: contest.ts REPOSITORY PACKAGES CALLERS     Measures both tools on one repository, which it edits.
import { spawnSync } from 'node:child_process'
import { appendFileSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { isTestPath } from '../../../shared/code/languages.ts'
import { git, removeScratchFolders } from '../../support/sandbox.ts'
import { compare, median, race, report } from '../measure.ts'
import { commitQuestions } from './commits.ts'
import { startCodegraph, startOffshoot } from './contenders.ts'

const [repository, packages, callersFile] = process.argv.slice(2)
const EDITS = 5
const TIMED_QUESTIONS = 20
const LARGE_FILES = 2000
const EDIT_TIMEOUT_MS = 30_000
/** For a repository with no history to take questions from. */
const GENERAL_QUESTIONS = [
  'where is the request parsed',
  'validate a password',
  'cache key expiry',
  'render a template with context',
  'open a database connection',
  'redirect after login',
  'escape html',
  'send an email with attachments',
  'load settings from the environment',
  'retry after a timeout',
]

const listed = (...patterns) =>
  git(repository, 'ls-files', '-z', ...patterns)
    .split('\0')
    .filter(Boolean)
const [scripts, python] = [listed('*.ts', '*.tsx'), listed('*.py')]
const isPython = python.length > scripts.length
const sources = isPython ? python : scripts
const isLarge = sources.length >= LARGE_FILES
const commits = commitQuestions(repository, isLarge ? 50 : 100)
const questions =
  commits.length >= TIMED_QUESTIONS
    ? commits.slice(0, TIMED_QUESTIONS).map(commit => commit.subject)
    : GENERAL_QUESTIONS
const checked = JSON.parse(readFileSync(callersFile, 'utf8'))
const sample = [
  ...checked.filter(symbol => !symbol.owner).slice(0, 60),
  ...checked.filter(symbol => symbol.owner).slice(0, 40),
]

async function timed(task) {
  const start = performance.now()
  await task()
  return performance.now() - start
}

/** Adds a function and its caller to files of middling size, and asks until the answer has that caller. */
async function measureEdits(tool) {
  const size = path => statSync(join(repository, path)).size
  const bySize = sources.filter(path => !isTestPath(path) && !path.endsWith('.d.ts')).sort((a, b) => size(a) - size(b))
  const times = []
  let rightAtOnce = 0
  for (const [round, path] of bySize
    .slice(Math.floor(bySize.length * 0.6))
    .slice(0, EDITS)
    .entries()) {
    const name = `freshlyAdded${round}`
    const code = isPython
      ? `def ${name}():\n    pass\n\ndef use_${name}():\n    ${name}()`
      : `export function ${name}() {}\nexport function use_${name}() { ${name}() }`
    const start = performance.now()
    appendFileSync(join(repository, path), `\n${code}\n`)
    let asked = 1
    for (; !(await tool.callers(name, path)).includes(path) && performance.now() - start < EDIT_TIMEOUT_MS; asked++)
      await setTimeout(10)
    times.push(performance.now() - start)
    if (asked === 1) rightAtOnce++
  }
  return { editMs: median(times), rightAtOnce }
}

async function measureCallers(tool) {
  const total = { right: 0, given: 0, wanted: 0, wrongSymbols: 0 }
  for (const { name, owner, path, callers } of sample) {
    const given = new Set(await tool.callers(owner ? `${owner}.${name}` : name, path))
    const right = callers.filter(file => given.has(file)).length
    total.right += right
    total.given += given.size
    total.wanted += callers.length
    if (right !== given.size || right !== callers.length) total.wrongSymbols++
  }
  return { precision: total.right / total.given, recall: total.right / total.wanted, wrongSymbols: total.wrongSymbols }
}

async function measure(tool) {
  await tool.search('warm up')
  const times = []
  for (const question of questions) times.push(await timed(() => tool.search(question)))
  const callers = await measureCallers(tool)
  const edits = await measureEdits(tool)
  git(repository, 'checkout', '--', '.')
  return { ...tool, ...callers, ...edits, searchMs: median(times), peakMegabytes: tool.peakMegabytes() }
}

const offshoot = await startOffshoot(repository)
const ours = await measure(offshoot)
const ranks = []
for (const { subject, files } of commits)
  ranks.push((await offshoot.search(subject)).findIndex(path => files.includes(path)))
const ask = (tool, input) => () => offshoot.call(tool, input)
const [, traced] = (await offshoot.call('repo_map', {})).match(/^Hotspots.*\n(\S+)/m)
const PATTERN = 'throw new \\w+Error|raise \\w+Error'
const {
  gitGrep,
  find_all: findAll,
  ...otherTools
} = await race(
  {
    file_api: ask('file_api', { file: sources[sources.length >> 1] }),
    find_all: ask('find_all', { pattern: PATTERN }),
    gitGrep: () => spawnSync('git', ['grep', '-nIP', PATTERN], { cwd: repository, maxBuffer: 1 << 28 }),
    trace_calls: ask('trace_calls', { symbol: traced, depth: 2 }),
    repo_map: ask('repo_map', {}),
    check_freshness: ask('check_freshness', {}),
  },
  5,
)
await offshoot.close()
const codegraph = await startCodegraph(repository, packages)
const theirs = await measure(codegraph)
await codegraph.close()

console.log(`\n### ${basename(repository)}: ${sources.length} ${isPython ? 'Python' : 'TypeScript'} files`)
const versus = (label, key, unit, target) =>
  compare(label, { ours: ours[key], reference: theirs[key], against: 'codegraph', unit, ...target })
versus('Cold index, CPU', 'coldSeconds', 's', { atMost: isPython ? 0.5 : isLarge ? 0.25 : 0.333 })
versus('Edit to the right answer', 'editMs', 'ms', { atMost: 0.04 })
report(`Right the first time, of ${EDITS}`, { value: ours.rightAtOnce, atLeast: EDITS })
report(`codegraph right the first time, of ${EDITS}`, { value: theirs.rightAtOnce })
versus('find_code', 'searchMs', 'ms', { atMost: 0.1 })
compare('find_all', { ours: findAll, reference: gitGrep, against: 'git grep' })
for (const [tool, value] of Object.entries(otherTools)) report(tool, { value, unit: 'ms' })
versus('Peak memory, all processes', 'peakMegabytes', 'MB', { atMost: 0.5 })
versus('Index on disk', 'diskMegabytes', 'MB', { atMost: 0.25 })
if (sample.length > 0 && !isPython) {
  report('Callers, precision', { value: ours.precision, atLeast: 0.97 })
  report("Callers, codegraph's precision", { value: theirs.precision })
  versus('Callers, recall', 'recall', '', { atLeast: 1 })
  versus(`Symbols answered wrongly, of ${sample.length}`, 'wrongSymbols', '', { atMost: 0.5 })
}
if (commits.length >= TIMED_QUESTIONS) {
  const share = (within, all = ranks) => all.filter(rank => rank >= 0 && rank < within).length / all.length
  report(`Commit subject finds its file first, of ${ranks.length}`, { value: share(1) })
  report('Commit subject finds its file in the first five', { value: share(5) })
  // A squashed security fix is titled "Merge commit from fork", which no search could answer.
  const told = ranks.filter((_, at) => !commits[at].subject.startsWith('Merge '))
  report(`The same, of the ${told.length} subjects that do not start with "Merge"`, { value: share(5, told) })
}
removeScratchFolders()
