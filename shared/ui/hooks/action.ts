import { useRef, useState } from 'preact/hooks'
import { useExplain } from '../wording/failures.ts'

export interface Action {
  /** Does nothing while an earlier task runs, so a double click acts once. */
  run(task: () => Promise<unknown>): Promise<void>
  isBusy: boolean
  error?: string
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false })
  const explain = useExplain()
  const isRunning = useRef(false)

  async function run(task: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return
    isRunning.current = true
    setState({ isBusy: true })
    try {
      await task()
      setState({ isBusy: false })
    } catch (failure) {
      setState({ isBusy: false, error: explain(failure) })
    } finally {
      isRunning.current = false
    }
  }

  return { ...state, run }
}
