import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DIGEST, FORK } from './support/dsh.ts'
import { dshForThisFile } from './support/fixture.ts'

const TITLE = 'Stock'

const dsh = dshForThisFile()

test('the channel refuses a page of another origin', async () => {
  const response = await fetch(new URL('/offshoot/call', dsh.server.url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: 'http://example.com' },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method: 'call', payload: {} }),
  })
  expect(response.status).toBe(403)
})

test('when DSH cannot make a session, the digest is shown with a Copy button', async () => {
  await dsh.chat(TITLE, [['Warn when stock runs low.', 'A warning now shows below five items.']])
  await dsh.page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await dsh.refuseNextSession('the disk is full')

  await dsh.button(FORK).click()
  const dialog = dsh.page.getByRole('dialog', { name: 'The new session could not be opened' })
  await dialog.getByText('the disk is full').waitFor()
  await dialog.getByRole('button', { name: 'Copy' }).click()
  await dialog.getByRole('button', { name: 'Copied' }).waitFor()
  await dsh.screenshot('copy')
  expect(await dsh.page.evaluate(() => navigator.clipboard.readText())).toContain(DIGEST)
  await dialog.getByRole('button', { name: 'Close' }).click()

  await dsh.button('Open').click()
  await dsh.draftWith(DIGEST)
  await dsh.show(TITLE)
})

test('a corrupt database is named in place, the typed command is kept, and the chat goes on', async () => {
  const database = join(dsh.box.env.OFFSHOOT_HOME, 'offshoot.db')
  await dsh.restart(() => {
    for (const suffix of ['-wal', '-shm']) rmSync(database + suffix, { force: true })
    writeFileSync(database, 'not a database '.repeat(100))
  })
  await dsh.show(TITLE)
  const sessionId = await dsh.currentId()

  await dsh.button(FORK).click()
  await dsh.page.getByText(/Offshoot: The database .* is corrupt/).waitFor()
  await dsh.screenshot('error')
  expect(await dsh.currentId()).toBe(sessionId)
  await dsh.button('Close').click()

  await dsh.command('/note Reorder at five')
  await dsh.page.getByText(/is corrupt/).waitFor()
  expect(await dsh.composer.inputValue()).toContain('Reorder at five')
  await dsh.say('Go on.', 'Going on.')
})

test('with its library missing, DSH still starts and chats', async () => {
  const folder = join(dsh.box.home, '.dsh/profiles/web/node_modules/offshoot/dist/dsh')
  const library = readdirSync(folder).find(file => file.startsWith('service-'))
  await dsh.restart(() => rmSync(join(folder, library)))
  await dsh.show(TITLE)

  await dsh.say(`${DIGEST}pasted`, { call: ['offshoot_recall', { query: 'stock' }] }, 'Recall is down.')
  expect(dsh.model.lastToolResult()).toContain('Cannot find module')
  await dsh.button(FORK).click()
  await dsh.page.getByText(/Offshoot: Cannot find module/).waitFor()
})
