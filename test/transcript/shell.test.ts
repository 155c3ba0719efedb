import { expect, test } from 'vitest'
import { shellEffects } from '../../shared/transcript/shell-effects.ts'
import { ClaudeLog } from '../support/claude-log.ts'
import { actionsOf } from './reading.ts'

const ran = (command, result) => actionsOf(new ClaudeLog().run(command, result))[0]
const failing = output => ({ output: `Exit code 1\n${output}`, failed: true })

test.each([
  ["sed -i 's/a > b/c/' a.ts b.ts", ['a.ts', 'b.ts']],
  ["sed -i '' -e 's/a/b/' -e 's/c/d/' 'my file.ts'", ['my file.ts']],
  ["perl -0pi -e 's/a/b/' a.ts", ['a.ts']],
  ['echo "a > b" >> notes.md 2>&1', ['notes.md']],
  ['make > /dev/null 2> /tmp/log; echo x > "$OUT"; rm -rf *.o .git/index.lock', []],
  ["cat > a.sh <<'EOF'\nrm b.ts > c.ts\nEOF\ntouch d.ts", ['a.sh', 'd.ts']],
  ['git commit -m "$(cat <<\'EOF\'\nSay "a > b.ts"\nrm c.ts\nEOF\n)"', []],
  ['cd web && git mv a.ts b.ts && rm ../c.ts # rm d.ts', ['web/a.ts', 'web/b.ts', 'c.ts']],
  ['cp a.ts b.ts lib', ['lib/a.ts', 'lib/b.ts']],
  ['git rm --cached a.ts', []],
  ['X=1 sudo tee 配置.yml \\\n  < in.yml', ['配置.yml']],
  ['git commit -m "$(cat <<\'EOF\'\nIt ran "if n > 0 only" twice\nEOF\n)" && touch a.ts', ['a.ts']],
  ["apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a.ts\n*** End Patch\nEOF", ['a.ts']],
  [
    "python3 - <<'EOF'\np = 'a.md'\nopen(p, 'w').write(open('b.md').read())\nq = Path('c.md')\nq.write_text('')\nEOF",
    ['a.md', 'c.md'],
  ],
  ['node -e "fs.writeFileSync(\'a.json\', x)"', ['a.json']],
])('%j changes %j', (command, paths) => {
  expect(shellEffects(command).paths).toEqual(paths)
})

test.each([
  ["nl -ba a.ts | sed -n '1,20p'; head -n 5 b.ts", 'read', ['a.ts', 'b.ts']],
  ['rg cart src | head', 'search', []],
  ['cat a.ts && npm test', 'run', []],
])('%j is a %s', (command, verb, paths) => {
  expect(shellEffects(command)).toMatchObject({ verb, paths })
})

test.each([
  ['grep cart a.ts', failing(''), 'ok'],
  ['git diff --no-index a b', failing('+ error'), 'ok'],
  ['npm test && grep x a.ts', failing(''), 'failed'],
  ['npm test 2>&1 | tail', { output: 'Tests: 2 failed, 3 passed' }, 'failed'],
  ['npm test 2>&1 | tail', { output: 'Tests: 0 failed, 5 passed' }, 'ok'],
  ['bun test | tail', { output: 'error: no such cart\n 5 pass\n 0 fail' }, 'ok'],
  ['make test lint | tail', { output: '0 failed\nerror: unused cart' }, 'failed'],
  ['cat test.log | tail', { output: 'Tests: 2 failed' }, 'ok'],
])('%j with %j is %s', (command, result, outcome) => {
  expect(ran(command, result).outcome).toBe(outcome)
})

test('a change stands when only the check after it failed', () => {
  expect(ran('sed -i s/a/b/ a.ts && npm test', failing('')).paths).toEqual(['a.ts'])
  expect(ran('sed -i s/a/b/ a.ts', failing('sed: no such file')).paths).toBeUndefined()
})

test('an excerpt is the line that names the fault, or the commit', () => {
  const noise = '✓ handles errors\n'.repeat(5000)
  expect(ran('npm test', failing(`${noise}\x1b[31mTypeError: x is null\x1b[0m\n  at a.ts:1\n1 failed`)).excerpt).toBe(
    'TypeError: x is null',
  )
  expect(ran('git commit -am Cart', { output: 'hook ran\n[main 1a2b3c4] Cart\n 1 file changed' }).excerpt).toBe(
    '[main 1a2b3c4] Cart',
  )
  expect(ran('npm test', { output: 'Error: expected, and caught' }).excerpt).toBeUndefined()
})
