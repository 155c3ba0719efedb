// The Branches tab. Each test goes on where the last one ended.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DIGEST, FORK, SUMMARY, until } from './support/dsh.ts'
import { dshForThisFile } from './support/fixture.ts'
import { addBranches } from './support/many-branches.ts'
import { SHOP_CHAT, SHOP_FILES, SHOP_TITLE } from './support/shop-chat.ts'

const MARKUP = '<img src=x onerror=alert(1)> stays text'

const dsh = dshForThisFile({ files: SHOP_FILES })
const dialog = () => dsh.page.getByRole('dialog')
const see = text => dsh.tab.getByText(text).first().waitFor()
const press = name => dsh.tab.getByRole('button', { name, exact: true }).first().click()

async function confirm(name) {
  await dialog().getByRole('button', { name, exact: true }).click()
  await dialog().waitFor({ state: 'detached' })
}

test("it starts at the session's branch, and shows its digest and changes", async () => {
  await dsh.chat(SHOP_TITLE, SHOP_CHAT)
  const write = { call: ['write', { file_path: 'src/expiry.js', content: '// Soon.\n' }] }
  await dsh.branchOff('Expiry', 'Add the check.', write, 'I chose to refuse expired coupons at checkout.')
  await dsh.page.getByRole('tab', { name: 'Branches' }).click()
  await dsh.row('expiry').getByText('You are here').waitFor()
  await see('Always keep money in integer cents')
  expect(await dsh.tab.getByRole('button', { name: 'Open', exact: true }).count()).toBe(0)

  await dsh.select('expiry', 'Changes')
  await see('src/expiry.js')
  await see('Add the check.')
})

test('it saves a note, and shows chat text as text', async () => {
  await dsh.select('expiry', 'Notes')
  await dsh.tab.getByRole('textbox', { name: 'Note' }).fill(MARKUP)
  await dsh.page.keyboard.press('Control+Enter')
  await dsh.tab.getByRole('article').getByText(MARKUP).waitFor()
  expect(dsh.offshoot('export', 'expiry')).toContain('stays text')
  expect(await dsh.tab.locator('img').count()).toBe(0)
})

test('it renames a branch, and refuses a name in use in place', async () => {
  await press('Rename')
  await dialog().getByLabel('Name').fill('main')
  await dsh.page.keyboard.press('Enter')
  await dialog().getByRole('alert').getByText('already has a branch').waitFor()
  await dialog().getByLabel('Name').fill('last-day')
  await confirm('Save')
  await dsh.row('last-day').waitFor()
  expect(dsh.offshoot('tree')).toContain('last-day')
})

test('it exports to a download and into the project', async () => {
  await press('Export')
  const [download] = await Promise.all([dsh.page.waitForEvent('download'), press('Download')])
  expect(download.suggestedFilename()).toBe('shop-last-day.md')
  expect(readFileSync(await download.path(), 'utf8')).toContain('stays text')

  await confirm('Save in the project')
  await see(/^Saved /)
  expect(readFileSync(join(dsh.box.project, 'exports/branch-last-day.md'), 'utf8')).toContain('stays text')
})

test('it searches stored turns and notes, and a hit leads to its branch', async () => {
  const search = dsh.tab.getByRole('searchbox')
  await search.fill('rounding each line')
  await dsh.tab.getByRole('button', { name: 'lost up to 3 cents' }).first().click()
  await dsh.tab.getByRole('heading', { name: 'main', exact: true }).waitFor()
  await search.fill('onerror')
  await dsh.tab.getByRole('button', { name: 'stays text' }).click()
  await dsh.tab.getByRole('article').getByText(MARKUP).waitFor()
  await search.fill('')
})

test('a merge made in it gets a line in the graph, and waits in the parent', async () => {
  const drawn = async lines => (await dsh.tab.locator(lines).last().getAttribute('d')) ?? ''
  expect([await drawn('.os-fork-lines'), await drawn('.os-merge-lines')]).toEqual([expect.stringContaining('Q'), ''])
  await press('Merge')
  await dialog().getByRole('textbox').fill('Expired coupons are refused.')
  await confirm('Merge')
  await until(() => drawn('.os-merge-lines'))
  await dsh.select('last-day', 'Merges')
  await see('Waiting for DSH')

  await dsh.show(SHOP_TITLE)
  await dsh.button('Add to draft').click()
  expect(await dsh.draftWith(SUMMARY)).toContain('Expired coupons are refused.')
  await dsh.send('Noted.')
})

test("it opens another branch's session", async () => {
  await dsh.select('last-day')
  await press('Open')
  await dsh.button(`Open the parent, ${SHOP_TITLE}`).waitFor()
})

test('an unsent fork stays in the tree, reopens with its edits, and leaves no session when discarded', async () => {
  await dsh.command('/offshoot Holidays')
  const edited = `${await dsh.draftWith(DIGEST)}\nMind Easter.`
  const childId = await dsh.currentId()
  await dsh.composer.fill(edited)
  await dsh.show(SHOP_TITLE)
  await dsh.select('holidays')
  await dsh.row('holidays').getByText('Unsent').waitFor()
  await press('Open draft')
  expect(await dsh.draftWith(DIGEST)).toBe(edited)

  await dsh.show(SHOP_TITLE)
  await dsh.select('holidays')
  await press('Discard')
  await confirm('Discard')
  await dsh.row('holidays').waitFor({ state: 'detached' })
  expect(await dsh.isArchived(childId)).toBe(true)
})

test('a draft that DSH cannot open from it is shown to be copied', async () => {
  await dsh.show('Expiry')
  await dsh.select('last-day', 'Overview')
  await dsh.refuseNextSession('the disk is full')
  await press('Continue in a new session')
  await dialog().getByText('the disk is full').waitFor()
  expect(await dialog().getByRole('textbox').inputValue()).toContain(DIGEST)
  await confirm('Close')
})

test('it deletes a branch, whose session still chats and forks', async () => {
  await press('Delete')
  await confirm('Delete')
  await dsh.row('last-day').waitFor({ state: 'detached' })
  expect(dsh.offshoot('tree')).not.toContain('last-day')

  await dsh.page.getByRole('tab', { name: 'Chat' }).click()
  await dsh.button('Merge back').waitFor({ state: 'hidden' })
  await dsh.say('Are you there?', 'Still here.')
  expect(await dsh.fork()).toContain('forked from main')
  await dsh.button('Discard').click()
  await dsh.button(FORK).waitFor()
})

test('with 500 branches it draws only the rows in view, and the keyboard reaches the last', async () => {
  await addBranches(dsh.box, 500)
  await dsh.page.getByRole('tab', { name: 'Branches' }).click()
  await dsh.tab.getByRole('tree').press('End')
  await dsh.tab.getByRole('heading', { name: 'branch-500' }).waitFor()
  await dsh.row('branch-499').waitFor()
  expect(await dsh.tab.getByRole('treeitem').count()).toBeLessThan(60)
})

test("it follows a change of DSH's language at once, errors included", async () => {
  await dsh.page.getByText('Settings').click()
  await dialog().getByRole('button', { name: 'English' }).click()
  await dsh.page.getByRole('menuitem', { name: '中文' }).click()
  await dialog().getByRole('button', { name: '关闭' }).click()

  await press('重命名')
  await dialog().getByLabel('名称').fill('main')
  await dsh.page.keyboard.press('Enter')
  await dialog().getByText('已有同名的分支').waitFor()
  await confirm('取消')
  await dsh.command('/note')
  await dsh.page.getByText('笔记不能为空').waitFor()
})
