import { createContext } from 'preact'
import { useContext } from 'preact/hooks'

export type Language = 'en' | 'zh'

export const LanguageContext = createContext<Language>('en')

export function languageOf(locale: string): Language {
  return locale.startsWith('zh') ? 'zh' : 'en'
}

export function localeOf(language: Language): string {
  return language === 'zh' ? 'zh-CN' : 'en'
}

/** Gives a hook for the table of the current language. */
export function inLanguages<Table>(tables: Record<Language, Table>): () => Table {
  return () => tables[useContext(LanguageContext)]
}
