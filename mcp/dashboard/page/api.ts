import type { ValueOf, ViewReply } from '../../../shared/tools/views/operation.ts'
import type { Views } from '../../../shared/tools/views/views.ts'
import { type Ask, asking } from '../../../shared/ui/ask.ts'
import { languageOf } from '../../../shared/ui/wording/language.ts'
import type { DashboardOperations } from '../operations.ts'
import { TABLES } from './wording/words.ts'

export type Answer<Name extends keyof DashboardOperations> = ValueOf<DashboardOperations[Name]>

export const ask = asking<DashboardOperations>((name, payload) => post(`/api/${name}`, payload))

export function viewsOf(project: string): Ask<Views> {
  return asking<Views>((name, payload) => post(`/api/branches/${name}?${new URLSearchParams({ project })}`, payload))
}

async function post(url: string, payload: unknown): Promise<ViewReply> {
  const words = TABLES[languageOf(document.documentElement.lang)]
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(payload) }
  const response = await fetch(url, request).catch(() => undefined)
  if (!response) throw new Error(words.unreachable)
  if (!response.ok) throw new Error(response.status === 401 ? words.tokenRefused : await response.text())
  return response.json()
}
