import { useEffect, useRef, useState } from 'preact/hooks'
import { useExplain } from '../wording/failures.ts'

export interface Query<Value> {
  /** The last good answer. It stays while the next one loads, and when that fails. */
  value?: Value
  error?: string
}

export interface QueryTiming {
  /** Waits for typing to pause. */
  delayMs?: number
  /** Asks again and again while the page is visible. */
  everyMs?: number
}

/** A poll rests this many times as long as its answer took, so that a slow host is not kept busy. */
const REST_FACTOR = 10
const LONGEST_REST_MS = 15_000

/** Loads a value, and again whenever one of `inputs` changes. An overtaken answer is dropped. */
export function useQuery<Value>(
  load: () => Promise<Value>,
  inputs: unknown[],
  { delayMs = 0, everyMs }: QueryTiming = {},
): Query<Value> {
  const [query, setQuery] = useState<Query<Value>>({})
  const explain = useExplain()
  const latestLoad = useRef(load)
  latestLoad.current = load

  useEffect(() => {
    let isCurrent = true
    let timer = setTimeout(run, delayMs)

    async function run(): Promise<void> {
      const start = performance.now()
      const outcome = await latestLoad.current().then(
        value => ({ value, error: undefined }),
        failure => ({ error: explain(failure) }),
      )
      if (!isCurrent) return
      setQuery(last => ({ ...last, ...outcome }))
      rest(Math.min(LONGEST_REST_MS, REST_FACTOR * (performance.now() - start)))
    }

    function rest(atLeastMs = 0): void {
      if (everyMs) timer = setTimeout(() => (document.hidden ? rest() : run()), Math.max(everyMs, atLeastMs))
    }

    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [...inputs, delayMs, everyMs, explain])

  return query
}
