// The half that runs in DSH's page.
import { type ComponentType, createElement } from 'react'
import { commandSource } from './commands.ts'
import type { PageContext, SlotOptions } from './dsh.ts'
import { Page } from './page.ts'
import barStyles from './views/bars.css' with { type: 'text' }
import { Bars } from './views/bars.tsx'
import { BranchesTab } from './views/branches-tab.tsx'
import controlStyles from './views/controls.css' with { type: 'text' }
import menuStyles from './views/fork-menu.css' with { type: 'text' }
import { ForkFromHere, Header } from './views/header.tsx'
import islandStyles from './views/island.css' with { type: 'text' }
import { Overlay } from './views/overlay.tsx'

const SERVICES = ['slots', 'sessions', 'workspaces', 'conversation', 'connection', 'locale']

/** Nothing is required, because a plugin that throws or waits for a service takes the whole page down. */
export function apply(root: PageContext): void {
  root.inject(SERVICES, ctx =>
    contained(() => {
      const page = new Page(ctx)
      ctx.effect(addStyles)
      fill(page, { name: 'conversation.session.header.actions' }, Header)
      fill(page, { name: 'conversation.chat.assistant-actions' }, ForkFromHere)
      fill(page, { name: 'conversation.input.dock' }, Bars)
      fill(page, { name: 'conversation.view', label: () => page.wording.branches }, BranchesTab)
      fill(page, { name: 'shell.overlay' }, Overlay)
      ctx.inject(['inputTriggers'], ready =>
        contained(() => ready.effect(() => ready.inputTriggers.registerSource(commandSource(page)))),
      )
    }),
  )
}

/** DSH puts each slot's entry inside an error boundary of its own. */
function fill<Props extends { page: Page }>(
  page: Page,
  slot: Pick<SlotOptions, 'name' | 'label'>,
  View: ComponentType<Props>,
): void {
  const { slots } = page.ctx
  const options = { ...slot, id: 'offshoot', order: 20 }
  slots.inject(slot.name, () =>
    contained(() => slots.register(options, (props: Props) => createElement(View, { ...props, page }))),
  )
}

function addStyles(): () => void {
  const style = document.createElement('style')
  style.dataset.plugin = 'offshoot'
  style.textContent = controlStyles + barStyles + menuStyles + islandStyles
  document.head.append(style)
  return () => style.remove()
}

function contained<Value>(work: () => Value): Value | undefined {
  try {
    return work()
  } catch (error) {
    console.warn('Offshoot could not start.', error)
    return undefined
  }
}
