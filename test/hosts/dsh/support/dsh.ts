// Real DSH with Offshoot installed from the tarball, in Chromium, as a user would drive it.
import { spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { chromium } from 'playwright-core'
import { git, sandbox, writeFiles } from '../../../support/sandbox.ts'
import { findProgram } from '../../support/provision.ts'
import { runDsh } from './command.ts'
import { startModel } from './model.ts'
import { startServer } from './server.ts'

export const FORK = 'Fork with a digest'
export const DIGEST = '🌿 OFFSHOOT — '
export const SUMMARY = '🌿 OFFSHOOT MERGE — '

const PATIENCE_MS = 90_000

/** Polls until `read` gives something truthy, and returns that. */
export async function until(read) {
  const deadline = Date.now() + PATIENCE_MS
  for (;;) {
    const value = await read()
    if (value) return value
    if (Date.now() > deadline) throw new Error(`Never true: ${read}`)
    await delay(25)
  }
}

export class Dsh {
  /** What the page has thrown or logged as an error. */
  pageErrors = []

  async start({ files = { 'README.md': '# Shop\n' } } = {}) {
    this.box = sandbox({ repository: true })
    const { project, env } = this.box
    writeFiles(project, files)
    git(project, 'add', '.')
    git(project, 'commit', '-m', 'Start the shop')
    runDsh(env, 'plugin', '--profile', 'web', 'add', `file:${process.env.HOST_TESTS_TARBALL}`)

    this.model = await startModel()
    this.server = await startServer(env, this.model.url)
    this.workspaceId = (await this.api('workspace.create', { path: project })).workspace.workspaceId
    this.browser = await chromium.launch({ executablePath: findProgram('chromium') })
    await this.openPage()
    await this.button('Continue').click()
  }

  /** Replaces the page by one in a new browser profile. */
  async openPage(options = {}) {
    await this.page?.context().close()
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US', ...options })
    this.page.setDefaultTimeout(PATIENCE_MS)
    this.page.on('pageerror', error => this.pageErrors.push(error.message))
    this.page.on('console', message => message.type() === 'error' && this.pageErrors.push(message.text()))
    this.page.on('dialog', dialog => this.pageErrors.push(`${dialog.type()}: ${dialog.message()}`))
    await this.page.goto(this.server.url.href)
  }

  async restart(whileStopped = () => {}) {
    await this.page.goto('about:blank')
    await this.server.stop()
    whileStopped()
    this.server = await startServer(this.box.env, this.model.url, this.server.url.port)
    await this.page.goto(this.server.url.href)
  }

  async stop() {
    await this.browser?.close()
    await this.server?.stop()
    this.model?.close()
  }

  api(method, payload) {
    return this.server.api(method, payload)
  }

  /** Runs the installed `offshoot` command in the project. */
  offshoot(...args) {
    const { status, stdout, stderr } = spawnSync('offshoot', args, {
      cwd: this.box.project,
      env: this.box.env,
      encoding: 'utf8',
    })
    if (status !== 0) throw new Error(`offshoot ${args.join(' ')}: ${stderr}`)
    return stdout
  }

  get composer() {
    return this.page.locator('[data-composer-seat] textarea')
  }

  get tab() {
    return this.page.locator('.offshoot-tab')
  }

  /** Opens the Branches tab at a branch, and perhaps at one of its panels. */
  async select(branch, panel) {
    await this.page.getByRole('tab', { name: 'Branches' }).click()
    await this.row(branch).click()
    await this.tab.getByRole('heading', { name: branch, exact: true }).waitFor()
    if (panel) await this.tab.getByRole('tab', { name: panel }).click()
  }

  row(branch) {
    return this.tab.getByRole('treeitem').filter({ has: this.page.getByText(branch, { exact: true }) })
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true })
  }

  async currentId() {
    return JSON.parse(await this.page.evaluate(() => localStorage.getItem('dsh.sessions.current')))?.sessionId
  }

  async isArchived(sessionId) {
    return (await this.api('workspace.list')).archivedSessionIds.includes(sessionId)
  }

  /** Fails the page's next request for a new session. */
  refuseNextSession(message) {
    const result = { ok: false, error: { code: 'internal', message, details: {} } }
    const refuse = route =>
      route.fulfill({ json: { type: 'server-response', rpcId: route.request().postDataJSON().rpcId, result } })
    return this.page.route('**/api/session.create', refuse, { times: 1 })
  }

  async sessions() {
    return (await this.api('session.list')).items
  }

  /** Makes a session with these turns, each a prompt and the model's steps, without the page. */
  async makeSession(title, turns, options = {}) {
    const { sessionId } = await this.api('session.create', { workspaceId: this.workspaceId, ...options })
    await this.api('session.rename', { sessionId, title })
    for (const [text, ...steps] of turns) {
      await this.#answered(sessionId, steps, () =>
        this.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] }),
      )
    }
    return sessionId
  }

  async show(title) {
    await this.page.getByRole('treeitem').getByText(title, { exact: true }).first().click()
    await this.page.getByRole('navigation').getByText(title, { exact: true }).waitFor()
  }

  async chat(title, turns, options) {
    const sessionId = await this.makeSession(title, turns, options)
    await this.show(title)
    return sessionId
  }

  /** Shows any session, also one that the sidebar hides. */
  async reloadInto(sessionId) {
    await this.page.evaluate(
      current => localStorage.setItem('dsh.sessions.current', current),
      JSON.stringify({ sessionId }),
    )
    await this.page.reload()
    await this.composer.waitFor()
  }

  /** Clicks the header's icon, and returns the draft. */
  async fork() {
    await this.button(FORK).click()
    return this.draftWith(DIGEST)
  }

  /** Forks with a goal, sends the draft, and takes one turn on the branch. */
  async branchOff(goal, prompt, ...steps) {
    await this.command(`/offshoot ${goal}`)
    await this.draftWith(DIGEST)
    await this.send('Ready.')
    await this.say(prompt, ...steps)
  }

  /** Types a prompt, sends it, and waits until the model has taken its steps. */
  async say(prompt, ...steps) {
    await this.composer.fill(prompt)
    await this.send(...steps)
  }

  /** Sends what is in the composer. */
  async send(...steps) {
    await this.#answered(await this.currentId(), steps, () => this.composer.press('Enter'))
  }

  /** The space closes the menu of commands, where Enter would only complete the name. */
  async command(line) {
    await this.composer.fill(`${line} `)
    await this.composer.press('Enter')
  }

  /** Waits for the composer to hold this, and returns all of its text. */
  draftWith(text) {
    return until(async () => {
      const draft = await this.composer.inputValue()
      return draft.includes(text) && draft
    })
  }

  /** With HOST_TESTS_SCREENSHOTS naming a folder, saves the page there. */
  async screenshot(name) {
    const folder = process.env.HOST_TESTS_SCREENSHOTS
    if (!folder) return
    mkdirSync(folder, { recursive: true })
    await this.page.screenshot({ path: join(folder, `${name.replace(/\W+/g, '-')}.png`), animations: 'disabled' })
  }

  async #answered(sessionId, steps, prompt) {
    this.model.steps.push(...steps)
    await prompt()
    await until(() => this.model.steps.length === 0)
    await until(async () => !(await this.sessions()).find(session => session.sessionId === sessionId).running)
  }
}
