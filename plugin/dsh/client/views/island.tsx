/** @jsxImportSource react */
import { h, render, type VNode } from 'preact'
import { type ReactElement, useLayoutEffect, useRef } from 'react'
import { adoptStyles } from '../../../../shared/ui/styles/sheet.ts'
import { LanguageContext, languageOf, localeOf } from '../../../../shared/ui/wording/language.ts'
import { useObserved } from '../hooks.ts'
import type { Page } from '../page.ts'

/** Shows a Preact view, made of the parts that the dashboard also uses, inside an element that React owns. */
export function Island<Props>({ page, view }: { page: Page; view: VNode<Props> }): ReactElement {
  const element = useRef<HTMLDivElement>(null)
  const language = useObserved(page.ctx.locale, ({ active }) => languageOf(active))
  useLayoutEffect(() => {
    const root = element.current
    adoptStyles()
    return () => void (root && render(null, root))
  }, [])
  useLayoutEffect(() => {
    if (element.current) render(h(LanguageContext.Provider, { value: language }, view), element.current)
  }, [language, view])
  return <div ref={element} className="os-root offshoot-island" lang={localeOf(language)} />
}
