// Run by test/bench/dsh.bench.ts. Times are taken in the page, from a click to the frame that shows its result.
import { compare, median, report } from '../../bench/measure.ts'
import { removeScratchFolders } from '../../support/sandbox.ts'
import { DIGEST, Dsh, FORK } from './support/dsh.ts'
import { addBranches } from './support/many-branches.ts'
import { numberedTurn, SHOP_FILES } from './support/shop-chat.ts'

const TURNS = 500
const ROUNDS = 7
const TITLE = 'A long chat'
const BRANCHES = 500
const BLANK_COMPOSER = '[data-phase=hero] textarea:enabled'

/** Milliseconds from a click until an element is painted, with a value that starts so if one is given. */
function timeClick(button, selector, valueStart = '') {
  return button.evaluate(
    async (element, wanted) => {
      const start = performance.now()
      element.click()
      for (;;) {
        await new Promise(requestAnimationFrame)
        const shown = document.querySelector(wanted.selector)
        if (shown && (shown.value ?? '').startsWith(wanted.valueStart)) break
      }
      await new Promise(resolve => setTimeout(resolve))
      return performance.now() - start
    },
    { selector, valueStart },
  )
}

/** Leaves no blank session, which New Session would reuse in place of making one. */
async function backToTheChat(dsh) {
  await dsh.show(TITLE)
  const blanks = (await dsh.sessions()).filter(session => session.blank)
  for (const { sessionId } of blanks) await dsh.api('workspace.archiveSession', { sessionId })
  await dsh.button(FORK).waitFor()
  await dsh.page.waitForTimeout(1000)
}

async function measureRound(dsh) {
  await backToTheChat(dsh)
  const toDraft = await timeClick(dsh.button(FORK), BLANK_COMPOSER, DIGEST)
  // Discarding removes the stored turns, so that each round stores all of them, as a first fork does.
  await dsh.button('Discard').click()
  await backToTheChat(dsh)
  return { fork: toDraft, newSession: await timeClick(dsh.button('New session').last(), BLANK_COMPOSER) }
}

async function measureForks(dsh) {
  const rounds = []
  for (let round = 0; round < ROUNDS; round++) rounds.push(await measureRound(dsh))
  const [ours, reference] = ['fork', 'newSession'].map(name => median(rounds.map(round => round[name])))
  const against = "DSH's New Session"
  compare(`Click to draft, ${TURNS} turns`, { ours, reference, against, atMost: 2 })
  compare('The first of those, which also makes the database', { ours: rounds[0].fork, reference, against })
}

async function measureTab(dsh) {
  await addBranches(dsh.box, BRANCHES)
  const times = []
  const tab = name => dsh.page.getByRole('tab', { name, exact: true })
  await backToTheChat(dsh)
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await timeClick(tab('Branches'), '.offshoot-tab [role=treeitem]'))
    await tab('Chat').click()
  }
  report(`Click to the Branches tab, ${BRANCHES} branches`, { value: median(times), unit: 'ms' })
}

const dsh = new Dsh()
try {
  await dsh.start({ files: SHOP_FILES })
  await dsh.page.goto('about:blank')
  await dsh.makeSession(
    TITLE,
    Array.from({ length: TURNS }, (_, index) => numberedTurn(index + 1)),
  )
  await dsh.page.goto(dsh.server.url.href)
  await measureForks(dsh)
  await measureTab(dsh)
} finally {
  await dsh.stop()
  removeScratchFolders()
}
