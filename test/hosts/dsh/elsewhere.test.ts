// The model's tools, and work that other hosts share with DSH.
import { readFileSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ClaudeLog } from '../../support/claude-log.ts'
import { scratchFolder } from '../../support/sandbox.ts'
import { DIGEST, SUMMARY, until } from './support/dsh.ts'
import { dshForThisFile } from './support/fixture.ts'
import { textOf } from './support/model.ts'
import { SHOP_CHAT, SHOP_FILES, SHOP_TITLE } from './support/shop-chat.ts'

const dsh = dshForThisFile({ files: SHOP_FILES })
const claudeChat = () => new ClaudeLog({ cwd: dsh.box.project })

const offeredNames = () => dsh.model.requests.findLast(request => request.tools).tools.map(tool => tool.function.name)

async function toolResult(prompt, name, input) {
  await dsh.say(prompt, { call: [name, input] }, 'Done.')
  return dsh.model.lastToolResult()
}

test('the model is offered the tools under names that a digest leads to', async () => {
  await dsh.chat(SHOP_TITLE, SHOP_CHAT)
  const { tools } = dsh.model.requests.findLast(request => request.tools)
  const offered = tools.map(tool => tool.function).filter(tool => tool.name.startsWith('offshoot_'))
  expect(offered.find(tool => tool.name === 'offshoot_recall').description).toContain('`recall` tool')
  expect(offered.map(tool => tool.name)).toEqual(
    expect.arrayContaining(['offshoot_fork_session', 'offshoot_save_note', 'offshoot_get_context_overview']),
  )
})

test('a tool refuses bad arguments, and says what it takes', async () => {
  const result = await toolResult('Save that.', 'offshoot_save_note', { text: 7 })
  expect(result).toContain('save_note takes content, branch')
})

test('the tools save and read notes, and give an overview', async () => {
  expect(await toolResult('Note it.', 'offshoot_save_note', { content: 'Coupons are upper case.' })).toContain('main')
  expect(await toolResult('What is noted?', 'offshoot_get_branch_notes', {})).toContain('Coupons are upper case.')
  expect(await toolResult('Where are we?', 'offshoot_get_context_overview', {})).toContain('shop')
})

test('outside a repository the code tools are not offered, also after a change of preset', async () => {
  const { workspace } = await dsh.api('workspace.create', { path: scratchFolder() })
  const sessionId = await dsh.makeSession('Letters', [], { workspaceId: workspace.workspaceId, agentPreset: 'minimal' })
  await dsh.api('agentPreset.select', { sessionId, agentPreset: 'standard' })
  await dsh.reloadInto(sessionId)
  await dsh.say('Write to the bank.', 'Written.')
  expect(offeredNames()).toContain('offshoot_recall')
  expect(offeredNames()).not.toContain('offshoot_find_code')

  await dsh.show(SHOP_TITLE)
  await dsh.say('Back to the shop.', 'Yes.')
  expect(offeredNames()).toContain('offshoot_find_code')
})

test("a code tool answers from the repository, and no parser enters DSH's process", async () => {
  const result = await toolResult('Who uses the total?', 'offshoot_trace_calls', { symbol: 'cartTotal' })
  expect(result).toContain('src/checkout.js')
  const libraries = readFileSync(`/proc/${dsh.server.pid}/maps`, 'utf8')
  expect(libraries).toContain('better-sqlite3')
  expect(libraries).not.toContain('oxc-parser')
})

test('a fork that the model makes is opened from the bar, and its unasked merge waits for the user', async () => {
  const result = await toolResult('Split off the audit.', 'offshoot_fork_session', { goal: 'Audit the coupons' })
  expect(result).not.toContain(DIGEST)
  await dsh.button('Open').click()
  await dsh.draftWith('Audit the coupons')
  await dsh.send('No coupon is used twice.')

  const merged = await toolResult('Anything else?', 'offshoot_merge_branch_summary', { summary: 'No double use.' })
  expect(merged).toContain('waits for them to accept')
  await dsh.show(SHOP_TITLE)
  await dsh.button('Add to draft').click()
  await dsh.draftWith('No double use.')
  await dsh.button('Withdraw').click()
  await until(async () => (await dsh.composer.inputValue()) === '')
})

test('a merge made in another host waits in the parent, and reaches its model only when sent', async () => {
  const draft = dsh.offshoot('fork', await dsh.currentId(), '--name', 'limits', '--to', 'stdout')
  claudeChat().turn(draft, 'Ready.').turn('Cap the discount.', 'I chose a cap of 40 percent.').save(dsh.box.home)
  dsh.offshoot('merge', 'limits', '--yes')

  await dsh.page.getByText('A summary from “limits” is waiting').waitFor()
  await dsh.say('Carry on.', 'Carrying on.')
  expect(dsh.model.lastMessages().map(textOf).join()).not.toContain('40 percent')

  await dsh.button('Add to draft').click()
  await dsh.draftWith(SUMMARY)
  await dsh.send('Capped.')
  expect(dsh.model.lastMessages().map(textOf).join()).toContain('40 percent')
  await dsh.page.locator('.offshoot-bar').waitFor({ state: 'hidden' })
})

test('a fork of a plan in Claude Code opens here read-only, and merges back through a dialog', async () => {
  const parent = claudeChat().user('Plan the loyalty points.', { permissionMode: 'plan' }).say('One point per euro.')
  dsh.offshoot('fork', parent.save(dsh.box.home), '--name', 'loyalty', '--to', 'stdout')
  await dsh.select('loyalty')
  await dsh.tab.getByRole('button', { name: 'Open draft' }).click()
  await dsh.draftWith('loyalty points')
  await dsh.page.getByText('Read Only').waitFor()
  await dsh.send('Ready.')
  await dsh.say('Do points expire?', 'I chose to let points expire after two years.')

  await dsh.button('Merge back').click()
  const dialog = dsh.page.getByRole('dialog', { name: 'Merge into “main”' })
  await dialog.getByText('The parent session is in Claude Code').waitFor()
  await dsh.screenshot('merge-elsewhere')
  await dialog.getByRole('textbox').fill('Points last two years.')
  await dialog.getByRole('button', { name: 'Record merge' }).click()
  await dsh.page.getByText('Merged into “main”.').waitFor()
  expect(dsh.offshoot('export', 'main')).toContain('Points last two years.')

  rmSync(parent.save(dsh.box.home))
  expect(await toolResult('What was the rate?', 'offshoot_recall', { query: 'point per euro' })).toContain('One point')
})

test('a branch whose parent session is gone still merges into the decision log', async () => {
  const sessionId = await dsh.chat('Wrapping', [['Offer gift wrapping.', 'Wrapping costs 300 cents.']])
  await dsh.fork()
  await dsh.send('Ready.')
  await dsh.say('Which paper?', 'I chose recycled paper because it is cheaper.')
  await dsh.api('workspace.archiveSession', { sessionId })
  await dsh.page.reload()

  await dsh.button('Merge back').click()
  await dsh.page.getByText('The parent session cannot be opened').waitFor()
  await dsh.button('Record merge').click()
  await until(() => dsh.offshoot('export', 'main').includes('recycled paper'))
})
