import { describe, expect, test } from 'vitest'
import { changedFiles } from '../../shared/digest/changed-files.ts'
import { Chat, ROOT, started } from './chat.ts'

describe('requests', () => {
  test('a finished one is done, and not the next task', () => {
    const chat = started().user('Migrate the users table').run('npm run migrate').say('The migration went through.')
    const { sections } = chat.digest()
    expect(sections.goal[0]).toBe('- Latest request (already answered): Migrate the users table')
    expect(sections.done.at(-1)).toBe('- Migrate the users table → see Latest conclusion')
    expect(sections.conclusion).toEqual(['- The migration went through.'])
    expect(sections.open).toBeUndefined()
  })

  test('an unanswered one is in progress, with how far it got', () => {
    const chat = started().user('Migrate the users table')
    expect(chat.section('open')).toBe('- in progress: Migrate the users table')
    chat.say('The email column still has duplicates in it.').run('npm run dedupe')
    expect(chat.section('open')).toContain('users table → The email column still has duplicates in it.')
    expect(chat.section('done')).not.toContain('Migrate')
  })

  test('one that ended on an error is not finished', () => {
    const chat = started()
      .user('Migrate the users table')
      .fail('npm run migrate', 'Error: locked')
      .say('The table is locked.')
    expect(chat.section('goal')).toContain('Latest request (not finished): Migrate the users table')
    expect(chat.section('done')).not.toContain('Migrate')
    expect(chat.routine(1).section('goal')).toContain('(already answered): Move page')
  })

  test.each([
    ['no edit went through', chat => chat.edit('users.ts', 'failed').say('The file has changed under me.')],
    ['the agent only asked back', chat => chat.say('Which database do you mean?')],
    ['the agent stopped on an intent', chat => chat.edit('users.ts').say('That is the model. Now let me do the rows.')],
    ['todos are left', chat => chat.todos({ Model: 'completed', Rows: 'pending' }).say('The model is done.')],
    ['thanks follow an error', chat => chat.fail('npm test', 'Error').say('It is red.').turn('thanks', 'Any time.')],
    ['the go-ahead led to an error', chat => chat.say('I would copy it.').user('yes').fail('make', 'Error').say('No.')],
  ])('one is not finished when %s', (_, carryOn) => {
    expect(carryOn(started().user('Migrate the users table')).section('goal')).toContain('(not finished): Migrate')
  })

  test('one that was discussed is answered only once its go-ahead is', () => {
    const chat = started().turn('Migrate the users table', 'I would copy it in batches.').user('yes').edit('users.ts')
    expect(chat.section('goal')).toContain('Latest request: Migrate')
    expect(chat.say('It is copied.').section('goal')).toContain('(already answered): Migrate')
  })

  test('one that was carried out stays answered when the push after it fails', () => {
    const chat = started().user('push').fail('git push', 'rejected').say('The push failed.')
    expect(chat.section('goal')).toContain('(already answered): Add coupon')
  })

  test('last thanks are not in progress', () => {
    expect(started().user('thank you').section('open')).toBe('')
  })

  test('one that was cut short says so', () => {
    const chat = started().user('Port the cart to Rust').edit('cart.rs').routine(1)
    expect(chat.section('done')).toContain('Port the cart to Rust → (interrupted)')
  })

  test('one that was sent again is told once', () => {
    const chat = started().user('Rename the basket').user('Rename the basket to cart').say('Renamed.').routine(1)
    expect(chat.digest().text.split('Rename the basket')).toHaveLength(2)
  })

  test('thanks do not displace the conclusion', () => {
    expect(started().turn('thanks!', 'You are welcome.').section('conclusion')).toBe(
      '- The checkout accepts coupon codes.',
    )
  })

  test('a reply with no prompt before it is kept', () => {
    expect(new Chat().say('The nightly import finished.').section('conclusion')).toContain('nightly import')
  })

  test('a model’s own handover note is kept whole, and gives no rule', () => {
    const steps = Array.from({ length: 100 }, (_, step) => `Let me redo step ${step}. Is it the same again?`)
    const { sections } = new Chat().say(['## Rules', '- Never rebase.', ...steps].join('\n')).digest()
    expect(sections).toEqual({ conclusion: ['Rules:', 'Never rebase.', ...steps].map(line => `- ${line}`) })
  })

  test('answers and choices are decisions', () => {
    const chat = started()
      .user('Store the coupons somewhere')
      .add({ kind: 'prompt', via: 'answer', question: 'Which store?', text: 'SQLite (Recommended)' })
      .say('They are stored.')
      .turn("Let's go with percent discounts", 'Percent it is, then.')
      .routine(1)
    expect(chat.digest({ notes: ['Codes are upper case'] }).sections.decisions).toEqual([
      '- Note: Codes are upper case',
      '- Which store? → SQLite',
      "- Let's go with percent discounts → Percent it is, then.",
    ])
  })
})

describe('open work', () => {
  test('todos have their last status', () => {
    const chat = started()
      .user('Finish the coupons')
      .todos({ Expiry: 'in_progress', Limits: 'pending', Docs: 'pending' })
      .say('Expiry works.')
      .todos({ Expiry: 'completed', Limits: 'in_progress', Docs: 'pending' })
    expect(chat.digest().sections.open).toEqual(['- in progress: Limits', '- to do: Docs'])
    expect(chat.routine(5).section('open')).toContain('never ticked off: Limits')
  })

  test('is not a list that the agent stopped ticking while it did the work', () => {
    const chat = started().user('Finish the coupons').todos({ Expiry: 'in_progress', Limits: 'pending' })
    for (let file = 0; file < 12; file++) chat.edit(`src/c${file}.ts`)
    expect(chat.section('open')).toContain('to do: Limits')
    expect(chat.say('Coupons expire and have limits.').section('open')).toContain('never ticked off: Expiry')
    expect(chat.section('goal')).toContain('(already answered): Finish')
  })

  test('is what the last reply left, not what an earlier one did', () => {
    const reply =
      'Coupons expire at midnight in the shop’s zone.\n\nNext steps:\n- Add a usage limit\n\nShould staff codes expire?'
    const chat = started().work('Let coupons expire', 'src/expiry.ts', reply)
    expect(chat.digest().sections.open).toEqual(['- Next steps: Add a usage limit', '- Should staff codes expire?'])
    expect(chat.routine(1).section('open')).toBe('')
  })
})

describe('an error', () => {
  const failing = (command = 'npm test') => started().user('Check it all').fail(command, 'Error: total is NaN')

  test('stands until something puts it right', () => {
    expect(failing().section('errors')).toBe('- `npm test` failed: “Error: total is NaN”')
    expect(failing().run('npm run lint').say('Lint is clean.').section('errors')).toContain('NaN')
    expect(failing().run('npm test -- cart.test.ts').section('errors')).toContain('NaN')
  })

  test.each([
    ['npm test', 'npm test'],
    ['npm test 2>&1 | tail -5', 'cd /work/shop && npm test'],
    ['go test ./cart', 'make test'],
    ['npx tsc --noEmit', 'npm run typecheck'],
    ['python report.py', 'python3 report.py'],
    ['cargo build', 'cargo run'],
    ['go build ./cart', 'go vet ./cart'],
    ['git add -A && git commit -m "a; b"', 'git commit -m again'],
  ])('of `%s` is gone after `%s` passes', (command, later) => {
    expect(failing(command).run(later).say('All is well.').digest().text).not.toContain('NaN')
  })

  test.each([
    ['pytest tests/cart.py', 'pytest tests/user.py'],
    ['./release.sh', 'git status && git log'],
  ])('of `%s` stands after `%s` passes', (command, later) => {
    expect(failing(command).run(later).run(later).say('It fails.').section('errors')).toContain('NaN')
  })

  test('of a suite is gone when the file that it names passes', () => {
    const chat = started().fail('npm test', 'FAIL cart.test.ts').run('npm test -- cart.test.ts')
    expect(chat.section('errors')).toBe('')
  })

  test('of a suite is gone when the test that it names passes', () => {
    const chat = started().fail('make test', '--- FAIL: TestEmptyCartTotal')
    expect(chat.run('go test -run TestEmptyCart ./cart').section('errors')).toBe('')
  })

  test('stands when another package passes, in whatever words the agent reports it', () => {
    expect(failing('go test ./cart').run('go test ./tax').say('Nur die Steuer geht.').section('errors')).toContain(
      'NaN',
    )
  })

  test.each(['/usr/bin/gh pr create --title test', 'python -c "import cart # a quick test here"'])(
    'of `%s`, which is no check, is gone once the agent got round it',
    command => expect(failing(command).run('git fetch').run('git push').say('Sent.').section('errors')).toBe(''),
  )

  test('is not hidden by that of another script', () => {
    expect(failing('npm run build').fail('npm run lint', 'Error: tabs').digest().sections.errors).toHaveLength(2)
  })

  test('that the agent got round and did not report is gone', () => {
    const tried = reply => failing('yq . ci.yml').edit('ci.yml').say(reply).section('errors')
    expect(tried('The workflow is valid.')).toBe('')
    expect(tried('I could not parse the workflow.')).toContain('NaN')
  })

  test('gives way to the same command’s next one', () => {
    expect(failing().fail('npm test', 'Error: no cart').section('errors')).toBe('- `npm test` failed: “Error: no cart”')
  })

  test('goes stale, and a look that found nothing is none', () => {
    expect(failing().routine(10).section('errors')).toBe('')
    expect(failing('ls missing').section('errors')).toBe('')
    expect(failing('git show nothing').section('errors')).toBe('')
  })

  test('that still stands is no command that works', () => {
    const chat = started().run('npm test').run('npm run lint').fail('npm test', 'Error')
    expect(chat.section('state')).toContain('Commands that work: `npm run lint`')
    expect(chat.section('state')).not.toContain('npm test')
  })
})

describe('changed files', () => {
  const edits = (...paths) => new Chat().add({ kind: 'action', verb: 'edit', outcome: 'ok', text: 'Edit', paths }).turns

  test('leave out edits that did not happen, and reads', () => {
    const chat = started().edit('a.ts', 'failed').edit('b.ts', 'refused').edit('c.ts', 'pending').read('d.ts')
    expect(changedFiles(chat.edit('src/checkout.ts').turns, [ROOT])).toEqual(['src/checkout.ts'])
  })

  test('include what a command changed before it failed', () => {
    const chat = new Chat().add({ kind: 'action', verb: 'run', outcome: 'failed', text: 'Bash', paths: ['a.ts'] })
    expect(changedFiles(chat.turns, [ROOT])).toEqual(['a.ts'])
  })

  test('are relative to the project on any system', () => {
    expect(changedFiles(edits('D:\\w\\前端\\src\\a b.ts', 'd:/w/前端/b.ts', '.\\c.ts'), ['D:\\w\\前端'])).toEqual([
      'src/a b.ts',
      'b.ts',
      'c.ts',
    ])
    expect(changedFiles(edits('/work/shop-api/a.ts', '/home/kim/.zshrc', '/tree/a.ts'), [ROOT, '/tree'])).toEqual([
      '../shop-api/a.ts',
      '~/.zshrc',
      'a.ts',
    ])
  })

  test('are grouped when many, and counted when too many', () => {
    const withFiles = count =>
      Array.from({ length: count }).reduce((chat, _, index) => chat.edit(`src/ui/f${index}.ts`), started())
    expect(withFiles(4).section('state')).toBe('- Changed: src/checkout.ts, src/ui/{f0.ts, f1.ts, f2.ts, f3.ts}')
    expect(
      withFiles(150)
        .section('state')
        .match(/f\d+\.ts/g),
    ).toHaveLength(150)
    expect(withFiles(5000).section('state')).toBe('- Changed: src/ui/ (5000), src/checkout.ts')
  })
})

test('key terms are the names and commands that recur and that no sentence shows', () => {
  const detail = `It also ${'goes over the same ground and '.repeat(9)}passes`
  const reply = `The checkout is in place. ${detail} \`mise run test:ci\` on \`node-22.4\`.`
  const chat = started().work('Fix it', 'a.ts', reply).work('Fix that too', 'a.ts', reply).routine(1)
  expect(chat.section('state', { maxChars: 700 })).toContain('Key terms: `mise run test:ci`, node-22.4')
})

test('State has what the folder shows now, before what the log recorded', () => {
  const workspace = { gitBranch: 'coupons', commit: '4be19c2', uncommitted: ['notes.md'] }
  const changedSymbols = { 'src/checkout.ts': ['applyCoupon'] }
  expect(started().digest({ gitBranch: 'main', workspace, changedSymbols }).sections.state).toEqual([
    '- Git: coupons, 4be19c2',
    '- Changed: src/checkout.ts',
    '- Uncommitted: notes.md',
    '- Changed symbols: applyCoupon',
  ])
})
