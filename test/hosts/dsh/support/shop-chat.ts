// A short, realistic chat about a small project. Each turn is a prompt and the model's steps.

export const SHOP_FILES = {
  'package.json': '{ "name": "shop", "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/cart.js': `export function cartTotal(items) {
  return items.reduce((sum, item) => sum + item.cents * item.quantity, 0)
}
`,
  'src/checkout.js': `import { cartTotal } from './cart.js'

export function checkout(order) {
  return { due: cartTotal(order.items) }
}
`,
}

const DISCOUNT = `export function applyDiscount(cents, percent) {
  return cents - Math.round((cents * percent) / 100)
}
`

const TEST = `import assert from 'node:assert'
import test from 'node:test'
import { applyDiscount } from '../src/discount.js'

test('rounds to whole cents', () => assert.equal(applyDiscount(999, 15), 849))
`

const todos = (...statuses) => ({
  todos: ['Add percentage discounts', 'Test the rounding', 'Reject expired coupons'].map((content, index) => ({
    content,
    status: statuses[index],
  })),
})

export const SHOP_TITLE = 'Coupons at checkout'

export const SHOP_CHAT = [
  [
    'Add coupon codes to the checkout. Always keep money in integer cents, and never add a dependency.',
    { text: 'Let me read how totals are computed today.', call: ['read', { file_path: 'src/cart.js' }] },
    { call: ['todo_write', todos('in_progress', 'pending', 'pending')] },
    { call: ['write', { file_path: 'src/discount.js', content: DISCOUNT }] },
    'Added `applyDiscount` in `src/discount.js`. I chose to round once per order rather than per line, because rounding each line lost up to 3 cents on a large cart.',
  ],
  [
    'Cover the rounding with a test.',
    { call: ['write', { file_path: 'test/discount.test.js', content: TEST }] },
    { call: ['bash', { command: 'node --test', description: 'Run the tests' }] },
    { call: ['todo_write', todos('completed', 'completed', 'pending')] },
    'The rounding test passes: 15% off 999 cents gives 849. Expired coupons are still accepted, since nothing reads `expiresAt` yet.',
  ],
]

const SUBJECTS = ['cart', 'coupon', 'invoice', 'refund', 'shipping', 'tax', 'stock']

/** Every fifth turn reads a file. The reported context stays small, so that DSH does not compact. */
export function numberedTurn(number) {
  const subject = SUBJECTS[number % SUBJECTS.length]
  const text = `The ${subject} step now handles case ${number}. I chose to check it in \`src/${subject}.js\` because the totals are still in cents there. Orders from before the change keep their old ${subject} values, and the report lists ${number * 3} of them.`
  return [
    `Next, make the ${subject} step handle case ${number}, and tell me what happens to the orders that exist.`,
    ...(number % 5 === 0 ? [{ call: ['read', { file_path: 'src/cart.js' }], promptTokens: 1000 }] : []),
    { text, promptTokens: 1000 },
  ]
}
