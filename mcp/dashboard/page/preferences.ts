import { useEffect, useLayoutEffect, useState } from 'preact/hooks'
import { type Language, languageOf, localeOf } from '../../../shared/ui/wording/language.ts'

export type Theme = 'light' | 'dark'

type Choice<Value> = [Value, (value: Value) => void]

/** Follows the system until the person chooses. */
export function useTheme(): Choice<Theme> {
  const [chosen, choose] = useRemembered(localStorage, 'theme')
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? ''
  }, [chosen])
  return [(chosen ?? system) === 'dark' ? 'dark' : 'light', choose]
}

export function useLanguage(): Choice<Language> {
  const [chosen, choose] = useRemembered(localStorage, 'language')
  const language = languageOf(chosen ?? navigator.language)
  useLayoutEffect(() => {
    document.documentElement.lang = localeOf(language)
  }, [language])
  return [language, choose]
}

export function useRemembered(storage: Storage, name: string): [string | undefined, (value: string) => void] {
  const key = `offshoot.${name}`
  const [value, setValue] = useState(() => storage.getItem(key) ?? undefined)
  function remember(next: string): void {
    storage.setItem(key, next)
    setValue(next)
  }
  return [value, remember]
}

/** What follows the `#` in the address, so that Back and Reload keep the page. */
export function useFragment(): string {
  const [hash, setHash] = useState(location.hash)
  useEffect(() => {
    const update = (): void => setHash(location.hash)
    addEventListener('hashchange', update)
    return () => removeEventListener('hashchange', update)
  }, [])
  return hash.slice(1)
}
