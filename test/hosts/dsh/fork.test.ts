import { expect, test } from 'vitest'
import { DIGEST, FORK, until } from './support/dsh.ts'
import { dshForThisFile } from './support/fixture.ts'
import { textOf } from './support/model.ts'
import { SHOP_CHAT, SHOP_FILES, SHOP_TITLE } from './support/shop-chat.ts'

const dsh = dshForThisFile({ files: SHOP_FILES })

test('one click opens a new session with the digest unsent, and the child is sent nothing else', async () => {
  dsh.model.title = SHOP_TITLE
  for (const [prompt, ...steps] of SHOP_CHAT) await dsh.say(prompt, ...steps)
  const parentId = await dsh.currentId()
  const requestsBefore = dsh.model.requests.length
  await dsh.button(FORK).hover()
  await dsh.screenshot('button')

  await dsh.button(FORK).click()
  const draft = await dsh.draftWith(DIGEST)
  expect(await dsh.currentId()).not.toBe(parentId)
  expect(draft).toContain('Always keep money in integer cents')
  expect(draft).toContain('src/discount.js')
  await dsh.button(`Open the parent, ${SHOP_TITLE}`).waitFor()
  await dsh.page.getByText('recall can read the rest').waitFor()
  await dsh.composer.press('Control+Home')
  await dsh.screenshot('draft')

  await dsh.page.reload()
  expect(await dsh.draftWith(DIGEST)).toBe(draft)
  expect(dsh.model.requests).toHaveLength(requestsBefore)
  const branch = /OFFSHOOT — (\S+),/.exec(draft)[1]
  expect(dsh.offshoot('tree')).toContain(branch)

  await dsh.send('I will look at expired coupons next.')
  const messages = dsh.model.lastMessages().map(textOf)
  expect(messages).toContain(draft)
  const rest = messages.filter(text => text !== draft).join('\n')
  expect(rest).not.toMatch(/coupon|applyDiscount|cartTotal|integer cents/i)
  await dsh.button('Merge back').waitFor()
})

test('the child of a read-only parent is read-only, and keeps its preset', async () => {
  await dsh.chat('Audit', [['Review the cart for overflow.', 'The total cannot overflow.']], { agentPreset: 'minimal' })
  await dsh.command('/permission read-only')
  await dsh.page.getByText('preset read-only').waitFor()

  await dsh.fork()
  const childId = await dsh.currentId()
  const child = (await dsh.sessions()).find(session => session.sessionId === childId)
  expect(child.agentPreset).toBe('minimal')
  expect(child.projections.values.permissions.currentValue).toBe('read-only')
})

test('the icon shows progress, and two quick clicks make one fork', async () => {
  await dsh.chat('Shipping', [['Work out shipping costs for islands.', 'Islands pay a flat 900 cents.']])
  const sessionsBefore = (await dsh.sessions()).length
  const held = []
  await dsh.page.route('**/api/session.create', route => held.push(route), { times: 1 })
  await dsh.button(FORK).evaluate(button => {
    button.click()
    button.click()
  })
  await dsh.page.locator('.offshoot-header [aria-busy=true] .offshoot-icon-progress').waitFor()
  await (await until(() => held[0])).continue()
  await dsh.draftWith('islands')
  expect(dsh.offshoot('tree').match(/work-out-shipping/g)).toHaveLength(1)
  expect(await dsh.sessions()).toHaveLength(sessionsBefore + 1)
})

test('an unsent fork can be reopened with its edits, and discarded', async () => {
  await dsh.chat('Invoices', [['Number the invoices by year.', 'Invoices now start at 1 each January.']])
  const draft = await dsh.fork()
  const childId = await dsh.currentId()
  await dsh.composer.fill(`${draft}\nMind the leap year.`)

  await dsh.button('Open the parent, Invoices').click()
  await dsh.page.getByText('has not been sent').waitFor()
  await dsh.button('Open').click()
  expect(await dsh.draftWith(DIGEST)).toBe(`${draft}\nMind the leap year.`)
  expect(await dsh.currentId()).toBe(childId)

  await dsh.composer.fill('')
  await dsh.button('Restore draft').click()
  expect(await dsh.draftWith(DIGEST)).toBe(draft)

  await dsh.button('Discard').click()
  await dsh.button(FORK).waitFor()
  expect(dsh.offshoot('tree')).not.toContain('number-the-invoices')
  await until(() => dsh.isArchived(childId))
})

test('a fork from an earlier reply knows nothing of the later turns', async () => {
  await dsh.chat('Taxes', [
    ['Add a flat tax of 20 percent.', 'The flat tax is in place.'],
    ['Now exempt the marmalade.', 'Marmalade is exempt.'],
  ])
  await dsh.button('Fork from here with a digest, not a full copy').first().click()
  const draft = await dsh.draftWith(DIGEST)
  expect(draft).toContain('flat tax')
  expect(draft).not.toMatch(/marmalade/i)

  await dsh.send({ call: ['offshoot_recall', { query: 'marmalade' }] }, 'Nothing on that.')
  expect(dsh.model.lastToolResult()).toMatch(/^Nothing matches/)
})

test('the menu takes a goal and a size from the keyboard alone', async () => {
  const turns = Array.from({ length: 30 }, (_, index) => [
    `Translate the ${index + 1}th page of the catalogue into Portuguese, keeping the product codes.`,
    `Translated page ${index + 1}. I chose the Brazilian spelling for item ${index * 7} because most buyers live there.`,
  ])
  await dsh.chat('Catalogue', turns)
  const { keyboard } = dsh.page
  await dsh.button('Fork options').press('Enter')
  await keyboard.press('Escape')
  await until(() => dsh.button('Fork options').evaluate(button => button === document.activeElement))

  await keyboard.press('Enter')
  await keyboard.type('Check the <b>plurals</b>')
  await keyboard.press('Tab')
  await keyboard.press('ArrowLeft')
  await keyboard.press('Enter')
  const draft = await dsh.draftWith('Check the <b>plurals</b>')
  expect(draft.length).toBeLessThanOrEqual(2000)
})

test('a nearly full context gets a hint, and continuing stays on the branch', async () => {
  await dsh.chat('Refunds', [['Allow partial refunds.', { text: 'Partial refunds work.', promptTokens: 800_000 }]])
  await dsh.button('Context is 80% full. Fork with a digest').waitFor()
  const branchesBefore = dsh.offshoot('tree').split('\n').length

  await dsh.button('Fork options').click()
  await dsh.button('Continue in a fresh session').click()
  await dsh.draftWith('partial refunds')
  await dsh.page.getByText('against 800K there').waitFor()
  await dsh.send('Going on.')
  await dsh.button(FORK).waitFor()
  expect(await dsh.button('Merge back').count()).toBe(0)
  expect(dsh.offshoot('tree').split('\n')).toHaveLength(branchesBefore)
})

test("DSH's own full copy of a branch's session becomes a sibling that sees none of its later notes", async () => {
  await dsh.chat('Gift cards', [['Sell gift cards.', 'Gift cards are on sale.']])
  await dsh.fork()
  await dsh.send('Looking at gift cards.')
  await dsh.button('Branch into a new conversation').click()
  await dsh.page.getByRole('navigation').getByText('(1)').waitFor()
  await dsh.button('Open the parent, Gift cards').waitFor()

  await dsh.command('/note Cards expire after five years')
  await dsh.page.getByText('Saved a note on “sell-gift-cards-2”').waitFor()
  expect(dsh.offshoot('recall', 'expire', '--branch', 'sell-gift-cards')).not.toContain('five years')
})

test('a session with nothing to hand over gets a message, and no new session', async () => {
  await dsh.reloadInto(await dsh.makeSession('Blank', []))
  const sessionsBefore = (await dsh.sessions()).length

  await dsh.command('/offshoot')
  await dsh.page.getByText('nothing to hand over').waitFor()
  expect(await dsh.sessions()).toHaveLength(sessionsBefore)
})
