// One story, told in order: each test goes on where the last one ended.
import { expect, test } from 'vitest'
import { runDsh } from './support/command.ts'
import { DIGEST, FORK, SUMMARY, until } from './support/dsh.ts'
import { dshForThisFile } from './support/fixture.ts'
import { textOf } from './support/model.ts'
import { SHOP_CHAT, SHOP_FILES, SHOP_TITLE } from './support/shop-chat.ts'

const BRANCH_TITLE = 'Reject expired coupons'
const NESTED_TITLE = 'Time zones'

const dsh = dshForThisFile({ files: SHOP_FILES })
const sentToModel = () => dsh.model.lastMessages().map(textOf).join('\n')
const exported = branch => dsh.offshoot('export', branch)
const eventCount = async sessionId => (await dsh.api('session.history', { sessionId })).events.at(-1).event.seq

async function recalled(query) {
  await dsh.say('Look that up.', { call: ['offshoot_recall', { query }] }, 'I looked.')
  return dsh.model.lastToolResult()
}

test('/offshoot forks with a goal, calls no model and leaves the parent as it was', async () => {
  const parentId = await dsh.chat(SHOP_TITLE, SHOP_CHAT)
  const [requestsBefore, eventsBefore] = [dsh.model.requests.length, await eventCount(parentId)]

  await dsh.command(`/offshoot ${BRANCH_TITLE}`)
  expect(await dsh.draftWith(DIGEST)).toContain(BRANCH_TITLE)
  expect(dsh.model.requests).toHaveLength(requestsBefore)
  expect(await eventCount(parentId)).toBe(eventsBefore)
})

test('the draft is sent as edited, and the session takes the branch’s title', async () => {
  const draft = await dsh.composer.inputValue()
  const edited = draft
    .replace(/^.*round once per order.*\n/gm, '')
    .replace('📏 Rules\n', '$&- Never trust the clock.\n')
  expect(edited).not.toBe(draft)
  await dsh.say(edited, 'I will compare against the server time.')

  expect(sentToModel()).toContain(edited)
  expect(sentToModel()).not.toContain('round once per order')
  await dsh.page.getByRole('navigation').getByText(BRANCH_TITLE).waitFor()
  expect(exported('reject-expired-coupons')).toContain('Never trust the clock.')
})

test('recall reads the parent up to the fork, and nothing after it', async () => {
  await dsh.button(`Open the parent, ${SHOP_TITLE}`).click()
  await dsh.page.getByRole('navigation').getByText(SHOP_TITLE).waitFor()
  expect(await dsh.composer.inputValue()).toBe('')
  await dsh.say('Call the spring campaign Zanzibar.', 'The campaign is Zanzibar.')
  expect(sentToModel()).not.toMatch(/OFFSHOOT —|server time/)

  await dsh.show(BRANCH_TITLE)
  expect(await recalled('rounding each line')).toContain('lost up to 3 cents')
  expect(await recalled('spring campaign')).toMatch(/^Nothing matches/)
  expect(sentToModel()).not.toContain('Zanzibar')
})

test('/note saves on the branch without a model call', async () => {
  const sessionId = await dsh.currentId()
  const [requestsBefore, eventsBefore] = [dsh.model.requests.length, await eventCount(sessionId)]
  await dsh.command('/note A coupon is valid through its last day')
  await dsh.page.getByText('Saved a note on “reject-expired-coupons” in shop.').waitFor()
  expect(await dsh.composer.inputValue()).toBe('')
  expect(dsh.model.requests).toHaveLength(requestsBefore)
  expect(await eventCount(sessionId)).toBe(eventsBefore)
  expect(exported('reject-expired-coupons')).toContain('valid through its last day')
})

test('a fork of the fork inherits its rules without nesting digests', async () => {
  await dsh.command(`/offshoot ${NESTED_TITLE}`)
  const draft = await dsh.draftWith(DIGEST)
  expect(draft.split(DIGEST)).toHaveLength(2)
  expect(draft).toContain('Never trust the clock.')
  expect(draft).toContain('valid through its last day')
  await dsh.send('Ready.')
  await dsh.say('Which zone decides the last day?', 'I chose UTC for expiry because the shop has no home country.')
})

test('/merge opens the parent with the summary, and sending records it', async () => {
  const requestsBefore = dsh.model.requests.length
  await dsh.command('/merge')
  expect(await dsh.draftWith(SUMMARY)).toContain('UTC')
  expect(dsh.model.requests).toHaveLength(requestsBefore)
  await dsh.page.getByRole('navigation').getByText(BRANCH_TITLE).waitFor()
  expect(dsh.offshoot('tree')).not.toMatch(/time-zones.*merged/)

  await dsh.send('Noted.')
  await until(() => /time-zones.*merged/.test(dsh.offshoot('tree')))
  await dsh.button('Withdraw').waitFor({ state: 'hidden' })
})

test('Merge back keeps what was typed in the parent, and records what is sent', async () => {
  await dsh.say(
    'Implement the expiry check.',
    { call: ['write', { file_path: 'src/expiry.js', content: '// scaffolding-marmot\n' }] },
    'Added the expiry check in `src/expiry.js`.',
  )
  await dsh.show(SHOP_TITLE)
  await dsh.composer.fill('Half a thought')
  await dsh.show(BRANCH_TITLE)
  // After a reload the parent's draft exists only in the browser's storage.
  await dsh.page.reload()

  await dsh.button('Merge back').click()
  const draft = await dsh.draftWith(SUMMARY)
  expect(draft.startsWith(`Half a thought\n\n${SUMMARY}`)).toBe(true)
  await dsh.page.getByText('What you send is what is recorded').waitFor()
  await dsh.screenshot('merge')

  await dsh.show(BRANCH_TITLE)
  await dsh.button('Merge back').click()
  expect(await dsh.draftWith(SUMMARY)).toBe(draft)

  await dsh.say(draft.replace(/(MERGE — .*\n)/, '$1- Reviewed against the spring list.\n'), 'Merged.')
  await until(() => exported('main').includes('Reviewed against the spring list.'))
  expect(exported('main')).not.toContain('Half a thought')
  expect(sentToModel()).toContain('src/expiry.js')
  expect(sentToModel()).not.toMatch(/scaffolding-marmot|OFFSHOOT —/)
})

test('a second merge carries only what is new', async () => {
  await dsh.show(BRANCH_TITLE)
  await dsh.button('Merge back').click()
  await dsh.page.getByText('Nothing new since the last merge.').waitFor()

  await dsh.say('Tell the buyer why a coupon failed.', 'The checkout now says that the coupon has expired.')
  await until(() => !/reject-expired-coupons.*merged/.test(dsh.offshoot('tree')))
  await dsh.button('Merge back').click()
  const draft = await dsh.draftWith(SUMMARY)
  expect(draft).toContain('coupon has expired')
  expect(draft).not.toContain('src/expiry.js')
  await dsh.send('Merged again.')
  await until(() => exported('main').includes('coupon has expired'))
})

test('after a restart the branch still knows its parent, recalls and forks', async () => {
  await dsh.restart()
  await dsh.show(NESTED_TITLE)
  await dsh.button(`Open the parent, ${BRANCH_TITLE}`).waitFor()
  expect(await dsh.fork()).toContain('UTC')
  await dsh.send('Ready.')
  expect(await recalled('rounding each line')).toContain('lost up to 3 cents')
})

test('after uninstalling, every session still opens', async () => {
  await dsh.restart(() => runDsh(dsh.box.env, 'plugin', '--profile', 'web', 'remove', 'offshoot'))
  const sessions = (await dsh.sessions()).filter(session => !session.blank)
  expect(sessions.length).toBeGreaterThanOrEqual(4)
  for (const { sessionId } of sessions) await dsh.api('session.history', { sessionId })

  for (const [title, words] of [
    [SHOP_TITLE, 'Merged again.'],
    [BRANCH_TITLE, 'The checkout now says'],
  ]) {
    await dsh.show(title)
    await dsh.page.getByText(words).first().waitFor()
    await dsh.say('Are you there?', 'Still here.')
  }
  expect(await dsh.button(FORK).count()).toBe(0)
})
