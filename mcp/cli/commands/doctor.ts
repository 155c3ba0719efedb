import { Command } from 'commander'
import type { Check } from '../../install/doctor.ts'
import { examples } from '../options.ts'
import { jsonOption, type OutputOptions, print } from '../output.ts'
import { table } from '../table.ts'

export const command = new Command('doctor')
  .description('show what works in each host, and how to mend the rest')
  .addOption(jsonOption())
  .addHelpText('after', examples('offshoot doctor', 'offshoot doctor --json'))
  .action(async (options: OutputOptions) => {
    const { diagnose, isFault } = await import('../../install/doctor.ts')
    const checks = diagnose()
    print(options, { value: checks, text: render(checks) })
    if (checks.some(isFault)) process.exitCode = 1
  })

function render(checks: Check[]): string {
  const rows = checks.flatMap(({ title, state, version, node, detail, mend }) => {
    const versions = [version, node && `Node ${node}`].filter(Boolean).join(' on ')
    const [first = '', ...more] = [versions, detail, mend && `Run: ${mend}`].filter(Boolean)
    return [[title, state, first], ...more.map(line => ['', '', line ?? ''])]
  })
  return table(rows)
}
