import { expect, test } from 'vitest'
import { currentGoal } from '../../shared/digest/goal.ts'
import { Chat, started } from './chat.ts'

const GOAL = 'Add coupon codes to the checkout'

test.each([
  'commit',
  'ok, can you commit and open a PR?',
  'Excellent work, thank you!',
  'yes, please do',
  '/review',
  '好的，谢谢',
  'ありがとうございます',
  'спасибо большое',
  'nope, still not working',
  'Uncaught RangeError: too many coupons',
  'Never push on Fridays.',
  'TypeError: cart is undefined\n    at total (cart.js:4)',
])('"%s" is not the goal', prompt => {
  const chat = started().user(prompt).run('git status').say('That is done.')
  expect(currentGoal(chat.turns)).toBe(GOAL)
  expect(chat.section('goal')).toBe(
    `- ${chat.digest().language === 'zh' ? '最近的请求（已答复）：' : 'Latest request (already answered): '}${GOAL}`,
  )
})

test('small talk in an unknown language is not the goal', () => {
  expect(currentGoal(started().turn('muito obrigado', 'De nada!').turns)).toBe(GOAL)
})

test.each([
  ['that saved my evening, thanks', 'Glad it helped.'],
  ['gracias por toda tu ayuda', '¡De nada!'],
  ['okey dokey', 'To sum up: coupons work, and the receipt does not show them.'],
])('"%s" is small talk by its reply', (prompt, reply) => {
  expect(currentGoal(started().turn(prompt, reply).turns)).toBe(GOAL)
})

test('a prompt that only led to a commit is not the goal, in any language', () => {
  const after = (...commands) => commands.reduce((chat, each) => chat.run(each), started().user('sichere den Stand'))
  expect(currentGoal(after('git status', 'git add -A && git commit -m x').turns)).toBe(GOAL)
  expect(currentGoal(after('git rebase main', 'git push').turns)).toBe('sichere den Stand')
})

test('one word is a goal when it comes with a paste', () => {
  expect(currentGoal(started().user('explain this\n```\nx ??= 1\n```').turns)).toBe('explain this')
})

test('a short request with a short reply is a goal', () => {
  expect(currentGoal(started().turn('Port the parser now', 'Ported.').turns)).toBe('Port the parser now')
  expect(currentGoal(new Chat().turn('Fix login', 'Done.').turns)).toBe('Fix login')
})

test('the goal is the latest request, then how the session began', () => {
  const chat = started().routine(50).work('Show the discount on the receipt', 'src/receipt.ts', 'It is shown.')
  expect(chat.digest().sections.goal).toEqual([
    '- Latest request (already answered): Show the discount on the receipt',
    `- Began with: ${GOAL}`,
  ])
})

test('a goal typed for the fork comes first and draws in what is about it', () => {
  const chat = started()
    .routine(200)
    .work('See to the slow report', 'src/report.ts', 'The invoice export now streams its rows.')
    .routine(200)
  expect(chat.digest({ maxChars: 1500 }).text).not.toContain('streams its rows')
  const { sections, text } = chat.digest({ maxChars: 1500, goal: 'Paginate the invoice export' })
  expect(sections.goal[0]).toBe('- Now: Paginate the invoice export')
  expect(text).toContain('The invoice export now streams its rows.')
})

test('the arguments of a command, and the title of a plan, are requests', () => {
  expect(currentGoal(started().user('/debug the cart total is wrong', 'command').turns)).toContain('cart total')
  expect(currentGoal(started().user('Implement this plan:\n\n# Split the cart\n\nSteps follow.', 'plan').turns)).toBe(
    'Split the cart',
  )
})

test('a forked session has the goal of its digest until it gets its own', () => {
  expect(currentGoal(started().fork({ goal: 'Try stacked coupons' }).turns)).toBe('Try stacked coupons')
  expect(currentGoal(started().fork().say('Ready.').user('Cap the discount').turns)).toBe('Cap the discount')
  expect(currentGoal(new Chat().turn('thanks', 'Any time.').turns)).toBeUndefined()
})

test('a list is part of the request, unless its lead-in names it as a paste', () => {
  const goalAfter = leadIn => started().work(`${leadIn}\n- show the tax apart`, 'a.ts', 'Shown.').section('goal')
  expect(goalAfter('Give this page of the shop a new layout:')).toContain('show the tax apart')
  expect(goalAfter('Work through the feedback:')).not.toContain('show the tax apart')
})

test('is answered when a command made the change that the edits could not', () => {
  const change = { kind: 'action', verb: 'run', outcome: 'ok', text: 'Bash: sed -i s/a/b/ a.ts', paths: ['a.ts'] }
  const chat = started().user('Rename the cart total').edit('a.ts', 'failed').add(change).say('It is renamed.')
  expect(chat.section('goal')).toContain('(already answered): Rename the cart total')
})

test('a session begins with its opening command, if that has an argument', () => {
  const chat = command => new Chat().user(command, 'command').read('a.ts').say('Two faults.').routine(3).section('goal')
  expect(chat('/review 167')).toContain('Began with: /review 167')
  expect(chat('/init')).not.toContain('/init')
})

test('the words before a log on the same line are the request', () => {
  const prompt = 'The nightly import stops halfway through, and prints: [job] start\n[job] row 7\n[job] exit'
  expect(started().work(prompt, 'job.ts', 'It finishes now.').section('goal')).toContain('nightly import stops')
})
