// `offshoot digest` and `offshoot sessions` as whole processes, on large logs and on many.
import { execFileSync, spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { newNodePrefix } from '../hosts/support/provision.ts'
import { ClaudeLog } from '../support/claude-log.ts'
import { COMMAND, sandbox, writeFiles } from '../support/sandbox.ts'
import { writeLargeLog } from './large-logs.ts'
import { bareNode, compare, race, report } from './measure.ts'

const MB = 1_000_000
const SCRIPTS = {
  'parse.cjs':
    "for (const line of require('fs').readFileSync(process.argv[2], 'utf8').split('\\n')) if (line) JSON.parse(line)",
  'memory.cjs': "process.on('exit', () => require('fs').writeSync(3, String(process.resourceUsage().maxRSS)))",
}

export async function bench() {
  const { home, project, env } = sandbox()
  writeFiles(home, SCRIPTS)
  const node = (...args) => {
    const run = spawnSync(process.execPath, args, { cwd: project, env, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] })
    if (run.status !== 0) throw new Error(`${args.join(' ')} failed: ${run.stderr}`)
    return run
  }
  const peakMegabytes = path => (node('-r', join(home, 'memory.cjs'), COMMAND, 'digest', path).output[3] * 1024) / MB
  async function withLog(kind, bytes, measure) {
    const path = writeLargeLog(join(home, 'chat.jsonl'), kind, bytes)
    const result = await measure(path, () => node(COMMAND, 'digest', path))
    rmSync(path)
    return result
  }

  await withLog('claude', MB, async (_, ours) => {
    const times = await race({ ours, reference: bareNode() })
    compare('digest, 1 MB Claude Code log', { ...times, against: 'bare Node', atMost: 2 })
  })

  const hundred = {}
  const labels = {
    claude: 'Claude Code log',
    codex: 'Codex log',
    olderCodex: 'Codex log in the older style',
    dsh: 'DSH log',
    pi: 'pi log',
    talk: 'log of talk with no tool calls',
  }
  for (const [kind, label] of Object.entries(labels)) {
    hundred[kind] = await withLog(kind, 100 * MB, async (path, ours) => {
      const times = await race({ ours, reference: () => node(join(home, 'parse.cjs'), path) }, 5)
      compare(`digest, 100 MB ${label}`, { ...times, against: 'split and parse', atMost: 1 })
      report('  peak memory', { value: peakMegabytes(path), unit: 'MB', atMost: 150 })
      return times.ours
    })
  }

  await withLog('dsh', 100 * MB, async (path, ours) => {
    execFileSync(join(newNodePrefix(), 'bin/node'), [join(import.meta.dirname, 'compress-frames.ts'), path])
    const times = await race({ ours }, 3)
    compare('digest, that DSH log in zstd frames', { ...times, reference: hundred.dsh, against: 'the plain log' })
    report('  peak memory', { value: peakMegabytes(path), unit: 'MB', atMost: 150 })
  })

  await withLog('claude', 1000 * MB, async (path, ours) => {
    const times = await race({ ours }, 3)
    compare('digest, 1 GB Claude Code log', { ...times, reference: hundred.claude, against: '100 MB', atMost: 10 })
    report('  peak memory', { value: peakMegabytes(path), unit: 'MB', atMost: 400 })
  })

  await withLog('images', 600 * MB, async (path, ours) => {
    report('digest, 600 MB log of 10 MB images', { value: (await race({ ours }, 3)).ours, unit: 'ms' })
    report('  peak memory', { value: peakMegabytes(path), unit: 'MB', atMost: 400 })
  })

  for (let index = 0; index < 5000; index++) {
    const cwd = index % 25 === 0 ? project : join(home, `project-${index % 50}`)
    new ClaudeLog({ cwd }).turn(`Request ${index}`, 'Done. '.repeat(2000)).save(home)
  }
  const times = await race({ ours: () => node(COMMAND, 'sessions'), reference: bareNode() }, 7)
  compare('sessions, 200 among 5,000 logs', { ...times, against: 'bare Node' })
}
