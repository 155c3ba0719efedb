import { describe, expect, test } from 'vitest'
import { Chat, started } from './chat.ts'

/** The smallest budget at which the digest has these words. */
function priceOf(chat, words) {
  for (let maxChars = 600; maxChars <= 3000; maxChars += 20) {
    if (chat.digest({ maxChars }).text.includes(words)) return maxChars
  }
  return Number.POSITIVE_INFINITY
}

describe('in a long reply', () => {
  const steps = Array.from({ length: 20 }, (_, at) => `The worker_${at} queue drains in ${at + 10} seconds.`).join(' ')
  const after = ending => started().work('Speed up the queues', 'src/queue.ts', `${steps}\n\n${ending}`).routine(3)
  const item = '- it goes over each of them once more before the night shift starts and then gives up for good'

  test('what the agent set in bold goes first', () => {
    const chat = after('Stale jobs expire after one week. Large files **upload within ten hours**.')
    expect(priceOf(chat, 'Large files')).toBeLessThan(priceOf(chat, 'Stale jobs'))
  })

  test('a lead-in that states something can stand without its list, and then trails off', () => {
    const chat = after(`Switched \`drainQueue\` to bounded exponential backoff:\n${item}`)
    const { text } = chat.digest({ maxChars: priceOf(chat, 'Switched') })
    expect(text).toContain('bounded exponential backoff…\n')
    expect(chat.digest().text).toContain('bounded exponential backoff: it goes over')
  })

  test.each(['`drainQueue` writes its failed jobs to two places:', 'Failed jobs leave `drainQueue` by moving on to:'])(
    'a lead-in that only promises never does: %s',
    leadIn => {
      const chat = after(`${leadIn}\n${item}`)
      expect(chat.digest({ maxChars: priceOf(chat, 'drainQueue') }).text).toContain(`${leadIn} it goes over`)
    },
  )
})

test('an outcome says more than that the request is done', () => {
  const reply = 'Implementation complete.\n\nEach `coupon` expires after a month.'
  const chat = started().work('Implement it with expiry', 'a.ts', reply).routine(12)
  expect(priceOf(chat, '`coupon` expires')).toBe(priceOf(chat, 'with expiry'))
})

test("a gap in the person's words is marked", () => {
  const aside = `It is the cart ${'and the cart '.repeat(10)}again.`
  const chat = new Chat().turn(`Fix the cart total. ${aside} Then rename \`cartSum\`.`, 'It was rounded twice.')
  expect(chat.section('goal', { maxChars: 1200 })).toContain(aside)
  expect(chat.routine(40).section('goal', { maxChars: 800 })).toContain('cart total. … Then rename `cartSum`.')
  chat.turns[0].entries[0].text = `Fix the cart total...\n${aside} Then rename \`cartSum\`.`
  expect(chat.section('goal', { maxChars: 800 })).toContain('cart total... Then rename `cartSum`.')
})

test('a report of work goes before the answer to a question', () => {
  const chat = started()
    .work(
      'Could payouts move?',
      'src/checkout.ts',
      'They run in `cron`. `sendPayout` starts at midnight with `MAX_TRIES` of 12.',
    )
    .turn('Could refunds wait?', 'They sit in `redis`. `holdRefund` stays in limbo for `MAX_HOURS` of 48.')
    .routine(12)
  expect(priceOf(chat, 'at midnight')).toBeLessThan(priceOf(chat, 'in limbo'))
})

test('what a sentence has said is not said again, even where there is room', () => {
  const subject = 'Round the cart total only once'
  const chat = started().user('commit').run('git commit', `[main 1a2b3c4] ${subject}`)
  expect(chat.say(`Committed \`1a2b3c4\`: ${subject}.`).digest().text.split(subject)).toHaveLength(2)
})

test("a long session's commits go before the details of its turns", () => {
  const subjects = ['Cache tax rates', 'Retry lost refunds', 'Drop the fax field', 'Sign webhooks', 'Index gift cards']
  const chat = started().routine(30).user('commit')
  for (const [at, subject] of subjects.entries()) chat.run('git commit', `[main ${at}a2b3c4] ${subject}`)
  chat.run('git commit', "[main 9a2b3c4] Merge branch 'taxes'")
  const state = chat.say('All are committed.').section('state', { maxChars: 1500 })
  expect(state).not.toContain('Merge')
  for (const subject of subjects) expect(state).toContain(subject)
})

test('a plain word is no key term', () => {
  const reply = `The checkout is in place. It also ${'goes over the same ground and '.repeat(9)}has \`search\` on \`node-22\`.`
  const chat = started().work('Fix it', 'a.ts', reply).work('Fix that too', 'a.ts', reply).routine(1)
  expect(chat.section('state', { maxChars: 600 })).toMatch(/Key terms: node-22$/)
})

test('a follow-up that is done is not open', () => {
  const reply =
    'The `cart` total is right.\n\nThe follow-up push sends `v2` tags now.\n\nRefunds can come in a follow-up.'
  expect(started().work('Fix the cart total', 'a.ts', reply).section('open')).toBe('- Refunds can come in a follow-up.')
})

test('a last reply that only asks is open, and concludes nothing', () => {
  const { sections, text } = started().turn('Back up the orders', 'Should `orders_old` be in the backup too?').digest()
  expect(sections.open).toEqual(['- Should `orders_old` be in the backup too?'])
  expect(text).not.toContain('Latest conclusion')
})

test('an open question keeps its second half', () => {
  const question =
    'Should I move the rest of the `orders` table to the new cluster tonight, or should that wait for the next release?'
  const chat = started().routine(60).turn('Move the orders', `Half of \`orders\` is moved.\n\n${question}`)
  expect(chat.section('open', { maxChars: 1200 })).toBe(`- ${question}`)
})

test('a remark on work that a bare assent began does not read as the task', () => {
  const chat = started().user('yes').say('The `cart` tests pass.').edit('src/cart.ts')
  expect(chat.section('open')).toBe('- in progress: (so far) → The `cart` tests pass.')
})

test('a doubt is no wish, and comes with what became of it', () => {
  const doubt = "I don't think `syncOrders` retries as it should"
  const chat = started().work(doubt, 'src/sync.ts', `I ${'went over it all again and '.repeat(3)}fixed it.`)
  expect(chat.routine(60).section('done', { maxChars: 1500 })).toContain(`${doubt} → I went over`)
})

test('the conclusion leaves out a question that a later turn answered', () => {
  const chat = started()
    .work('Add a coupon field to the cart', 'cart.ts', 'The cart has a `coupon` field. Shall I commit it to main?')
    .user('yes')
    .run('git commit -m Coupon')
    .say('Committed as 1a2b3c4.')
  expect(chat.section('conclusion')).toContain('`coupon` field')
  expect(chat.digest().text).not.toContain('Shall I')
})

test('the conclusion does not call work uncommitted that was committed since', () => {
  const chat = started().work('Add a coupon field', 'cart.ts', 'The cart has a `coupon` field. It is not committed.')
  expect(chat.digest().text).toContain('not committed')
  chat.user('commit').run('git commit -m Coupon').say('Committed as 1a2b3c4.')
  expect(chat.digest().text).not.toContain('not committed')
})

test('a report of edits replaces the proposal before it as the conclusion', () => {
  const report =
    'Coupons are checked in `redeem`, which rejects expired codes, logs each refusal and returns the new total.'
  const chat = started()
    .turn('How could we check coupons?', 'We could check them in a `middleware` or inside the handler.')
    .work('yes', 'cart.ts', report)
  expect(chat.section('conclusion')).toBe(`- ${report}`)
})

test("a command of the person's own does not make a finished turn an interrupted one", () => {
  const typed = { kind: 'action', verb: 'run', outcome: 'ok', text: 'Bash: git status', isTyped: true }
  const chat = started().work('Add a coupon field', 'cart.ts', 'The cart has a `coupon` field.').add(typed).routine(2)
  expect(chat.section('done')).toContain('Add a coupon field → The cart has a `coupon` field.')
})

test('a short heading in bold is shown under its own section', () => {
  const reply = 'Both work.\n## Redis\n**Pros**\n- Keys expire by `TTL`\n## Files\n**Pros**\n- Needs no `server`'
  const conclusion = started().turn('Compare the two caches for the cart', reply).section('conclusion')
  expect(conclusion).toMatch(/Redis:\s+Pros:.*TTL.*Files:\s+Pros:.*server/s)
})

test('a question stands for a prompt whose other sentences say as little', () => {
  // The question adds no term to its outcome, so it is shown only for being the request.
  const chat = started().turn('ok, merged. can we tag it?', 'We can tag it as `v2`.').routine(2)
  expect(chat.section('done')).toContain('can we tag it? → We can tag it as `v2`.')
})
