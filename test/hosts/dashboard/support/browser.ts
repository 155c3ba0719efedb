import { chromium } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { startDashboard } from '../../../dashboard/support/dashboard.ts'
import { connect } from '../../../support/mcp-client.ts'
import { sandbox } from '../../../support/sandbox.ts'
import { findProgram } from '../../support/provision.ts'

const PATIENCE_MS = 30_000

export const eventually = read => expect.poll(read, { timeout: PATIENCE_MS })

let browser

/** Call it at the top of a test file. */
export function withChromium() {
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findProgram('chromium') })
  })
  afterAll(() => browser.close())
}

/** A page that fails the test if it logs an error, shows a browser dialog or asks another origin for anything. */
export async function newPage(origin, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  })
  const faults = []
  page.setDefaultTimeout(PATIENCE_MS)
  page.on('pageerror', error => faults.push(error.message))
  page.on('console', message => message.type() === 'error' && faults.push(message.text()))
  page.on('dialog', dialog => faults.push(`dialog: ${dialog.message()}`))
  page.on('request', request => request.url().startsWith(origin) || faults.push(`request: ${request.url()}`))
  onTestFinished(async () => {
    await page.context().close()
    expect(faults).toEqual([])
  })

  const row = name => page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) })
  const dialog = page.getByRole('dialog')
  return {
    page,
    faults,
    row,
    dialog,
    panel: page.getByRole('tabpanel'),
    rowNames: () => page.locator('.os-row-name').allTextContents(),
    /** Waits until the text is shown. */
    see: (text, within = page) => within.getByText(text).first().waitFor(),
    press: (name, within = page) => within.getByRole('button', { name, exact: true }).first().click(),
    goTo: name => page.getByRole('link', { name }).click(),
    section: name => page.getByRole('region', { name, exact: true }),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    async select(name, tab) {
      await row(name).click()
      await page.getByRole('heading', { name, exact: true }).waitFor()
      if (tab) await page.getByRole('tab', { name: tab }).click()
    },
    async confirm(name) {
      await dialog.getByRole('button', { name, exact: true }).click()
      await dialog.waitFor({ state: 'detached' })
    },
  }
}

/** Starts the installed dashboard in a sandbox, and opens the address that it prints. */
export async function openDashboard(box, { env, ...pageOptions } = {}) {
  const dashboard = await startDashboard(box, { isInstalled: true, env })
  onTestFinished(dashboard.stop)
  // A broken install fails here at once, with its cause, and not as a timeout in the page.
  await dashboard.ask('projects')
  const view = await newPage(dashboard.origin, pageOptions)
  await view.page.goto(dashboard.url)
  return { ...view, dashboard }
}

/** Opens one of the dashboard's pages, by default for a new repository. */
export async function openPage(name, box = sandbox({ repository: true }), options = {}) {
  const view = await openDashboard(box, options)
  await view.goTo(name)
  return { ...view, box }
}

export async function startServer(box, options) {
  const server = await connect(box, options)
  onTestFinished(server.close)
  return server
}
