// Each part in both themes and languages, wide and narrow. HOST_TESTS_SCREENSHOTS keeps the pictures.
import { expect, test } from 'vitest'
import { SUMMARY, until } from './support/dsh.ts'
import { dshForThisFile } from './support/fixture.ts'
import { SHOP_CHAT, SHOP_FILES, SHOP_TITLE } from './support/shop-chat.ts'

const ENGLISH = {
  locale: 'en-US',
  menu: 'Fork options',
  fork: 'Fork',
  tab: 'Branches',
  merge: 'Merge back',
  discard: 'Discard',
}
const CHINESE = { locale: 'zh-CN', menu: '分叉选项', fork: '分叉', tab: '分支', merge: '合并回去', discard: '丢弃' }

const dsh = dshForThisFile({ files: SHOP_FILES })
let branchId

async function expectInView(selector) {
  const { width } = dsh.page.viewportSize()
  for (const element of await dsh.page.locator(selector).all()) {
    const box = await element.boundingBox()
    expect(box.x, selector).toBeGreaterThanOrEqual(0)
    expect(box.x + box.width, selector).toBeLessThanOrEqual(width)
  }
}

/** From 0 for black to 255 for white. */
function brightnessOf(selector) {
  return dsh.page
    .locator(selector)
    .first()
    .evaluate(element => Number(getComputedStyle(element).color.match(/\d+/)[0]))
}

test('a project gets a few branches', async () => {
  await dsh.chat(SHOP_TITLE, SHOP_CHAT)
  await dsh.branchOff(
    'Stack two coupons',
    'Can two coupons apply?',
    'I chose to allow one coupon per order, because stacked ones made totals negative.',
  )
  await dsh.button('Merge back').click()
  await dsh.draftWith(SUMMARY)
  await dsh.send('One coupon per order, then.')
  await dsh.branchOff('Reject expired coupons', 'Add the check.', 'Expired coupons are now refused at checkout.')
  branchId = await dsh.currentId()
  await dsh.command('/note A coupon is valid through its last day')
  await until(async () => (await dsh.composer.inputValue()) === '')
  await dsh.branchOff(
    'Time zone of the last day',
    'Which zone decides?',
    'I chose UTC, since the shop has no home country.',
  )
  expect(dsh.offshoot('tree')).toContain('time-zone')
})

test.each([
  ['light', 1280, ENGLISH],
  ['dark', 1280, CHINESE],
  ['dark', 480, ENGLISH],
  ['light', 480, CHINESE],
])('%s, %i pixels wide', async (colorScheme, width, words) => {
  const picture = part => dsh.screenshot(`${part} ${colorScheme} ${width}`)
  await dsh.openPage({ colorScheme, locale: words.locale, viewport: { width, height: 800 } })
  await dsh.composer.waitFor()
  await dsh.reloadInto(branchId)

  await dsh.button(words.merge).waitFor()
  await dsh.page.getByRole('tab', { name: words.tab }).click()
  await dsh.tab.getByRole('treeitem').first().waitFor()
  await expectInView('.offshoot-header > :visible, .offshoot-tab')
  const [ours, theirs] = await Promise.all([
    dsh.button(words.merge).boundingBox(),
    dsh.button('Session log').boundingBox(),
  ])
  expect(ours.x + ours.width).toBeLessThan(theirs.x)
  await picture('tab')

  await dsh.button(words.menu).click()
  await expectInView('.offshoot-menu')
  await picture('menu')

  await dsh.button(words.fork).click()
  await dsh.button(words.discard).waitFor()
  await expectInView('.offshoot-bar > *')
  expect((await brightnessOf('.offshoot-bar p')) > 128).toBe(colorScheme === 'dark')
  await picture('bar')

  await dsh.button(words.discard).click()
  await dsh.button(words.merge).click()
  await dsh.draftWith(SUMMARY)
  await dsh.page.locator('.offshoot-bar').waitFor()
  await picture('summary')
})
