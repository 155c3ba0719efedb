import type { ComponentChildren, VNode } from 'preact'
import type { Query } from '../hooks/query.ts'
import { useWords } from '../wording/words.ts'
import { Icon } from './icon.tsx'
import type { IconName } from './icon-paths.ts'

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger'

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`os-badge os-${tone}`}>{children}</span>
}

export function Failure({ error }: { error?: string }): VNode | null {
  if (!error) return null
  return (
    <div class="os-notice os-danger" role="alert">
      <Icon name="alert" />
      <p>{error}</p>
    </div>
  )
}

/** Stands in for what a query has not given yet. */
export function Pending({ query }: { query: Query<unknown> }): VNode {
  const words = useWords()
  if (query.error) return <Failure error={query.error} />
  return (
    <p class="os-loading" role="status">
      {words.loading}
    </p>
  )
}

interface EmptyProps {
  icon: IconName
  title: string
  hint: string
  children?: ComponentChildren
}

export function Empty({ icon, title, hint, children }: EmptyProps): VNode {
  return (
    <div class="os-empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      <p>{hint}</p>
      {children}
    </div>
  )
}
