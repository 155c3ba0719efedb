// Secrets that only a name gives away, as in `DB_PASSWORD=…`, `"apiKey": "…"`, `--token …` or "the password is …".

const NAME = /pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key|密[码碼钥]|令牌|パスワード|비밀번호|пароль/gi
/** As in `API_KEY_PROD`. Of two names in a row, the last counts. */
const SUFFIX = /(?:_(?!key|token|secret|pass|pwd)[a-z\d]{1,12}){0,2}\d?/
/** The name may be quoted, in bold or a subscript, or that of an XML element. */
const ASSIGNS = /\\?["'`*]{0,2}\]? {0,3}(?::=|=>|[:=：])\*{0,2} {0,3}|>(?=[^\s<]{4,500}<\/)/
/** A word for "is", a table's rule or just a space, before a value with a digit or after an option's name. */
const PRECEDES = / is:? | ?[是为為は][:：]? ?| (?:(?:\| )?(?=\S{0,30}\d)|(?<=--[\w-]{1,40} ))/
/** Apart from the name, since joined they are slower both to compile and to search for. */
const AFTER_NAME = new RegExp(`(${SUFFIX.source})(${ASSIGNS.source}|${PRECEDES.source})`, 'iy')

const QUOTED_VALUE = /\\?"[^"\n]{1,500}"|'[^'\n]{1,500}'|`[^`\n]{1,500}`/
/** Printable ASCII, up to what ends a word in code or in a query string. */
const BARE_VALUE = /["']?(?:\([\w!-]{1,20}\)|(?!["'`),;\\]|&\w+=|&&|<\/)[!-~]){1,4000}/
const VALUE = new RegExp(`${QUOTED_VALUE.source}|${BARE_VALUE.source}`, 'y')
const LONG_VALUE_CHARS = 200

const PASSWORD_NAME = /^(?:pass.|pwd|密[码碼]|パ|비|п)/i
/** Most keys are not secret. One is when its name says so. */
const SECRET_KIND_OF_KEY = /(?:api|access|secret|private|auth|signing|encryption|master|account|license)[_ -]?$/i
/** A variable, placeholder, path or address that stands where a secret could. */
const REFERENCE =
  /^(?:\$(?:[{(]|[A-Z_][A-Z\d_]*\b|[a-z_:]+$|env:)|[<{[(=]|%\w+%|[~.]{0,2}\/(?:[a-z.][\w.-]*|Users)(?:\/|$)|[A-Z]:\\?$|\*+$|\.{3}|https?:)/
const KEYWORD =
  /^(?:true|false|null|none|undefined|string|text|number|bool(?:ean)?|required|optional|read|write|await)$/i
const CODE =
  /^[A-Za-z_][\w.]*[([<]|^[A-Za-z_]+(?:\??\.[A-Za-z_]+)+!?$|^[A-Z]+(?:_[A-Z]+)+$|^(?:[a-z]+(?:Password|Token|Secret|Key)|password|token|secret|api_key)$/
const HASH_OR_UUID = /^(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f-]{36})$/

interface Assignment {
  /** The text just before the name. */
  before: string
  name: string
  suffix: string
  separator: string
  value: string
  isQuoted: boolean
  endsLine: boolean
}

export function maskNamedSecrets(text: string, mask: string): string {
  let masked = ''
  let copied = 0
  NAME.lastIndex = 0
  for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
    const { 0: name, index } = match
    AFTER_NAME.lastIndex = NAME.lastIndex
    // Names can overlap, as in `credentialSecret`.
    NAME.lastIndex = index + 1
    const link = AFTER_NAME.exec(text)
    if (!link) continue
    const { 1: suffix = '', 2: separator = '' } = link
    const start = AFTER_NAME.lastIndex
    NAME.lastIndex = VALUE.lastIndex = start
    const written = VALUE.exec(text)?.[0]
    if (!written) continue
    const quote = /^\\?["'`]/.exec(written)?.[0] ?? ''
    const value = written.slice(quote.length).replace(quote ? /\\?["'`]$/ : /[.:]$/, '')
    const before = text.slice(Math.max(0, index - 30), index)
    const endsLine = (text[start + written.length] ?? '\n') === '\n'
    if (isSecret({ before, name, suffix, separator, value, isQuoted: quote !== '', endsLine })) {
      masked += text.slice(copied, start + quote.length) + mask
      copied = start + quote.length + value.length
      NAME.lastIndex = copied
    } else if (!quote && value.length > LONG_VALUE_CHARS) {
      // A long run of code is looked at once, and not again from each name inside it.
      NAME.lastIndex = start + value.length - LONG_VALUE_CHARS
    }
  }
  return masked + text.slice(copied)
}

/** The looser the link between a name and a value, the more the value itself must look like a secret. */
function isSecret({ before, name, suffix, separator, value, isQuoted, endsLine }: Assignment): boolean {
  if (value.length < 4 || REFERENCE.test(value) || KEYWORD.test(value)) return false
  const isVariable = /^[A-Z]+$/.test(name)
  const isPassword = PASSWORD_NAME.test(name)
  const isAssigned = /[:=：>]/.test(separator)
  const isOneWord = !value.includes(' ')
  const looksRandom = isOneWord && /\d/.test(value) && (isPassword || /[A-Za-z]/.test(value))
  const isLongAndRandom = looksRandom && /^[\w+=-]{20,}$/.test(value) && !HASH_OR_UUID.test(value)

  // Names that often mean something else: `TOKEN_LIMIT`, `cache key`, `tests pass`.
  if (suffix) return isVariable ? isAssigned && looksRandom && /^(?=.*\D)[^/.]{7,}$/.test(value) : isLongAndRandom
  if (/^key$/i.test(name) && !SECRET_KIND_OF_KEY.test(before))
    return isLongAndRandom && (isVariable || !/[-_]/.test(value))
  if (isVariable && separator === '=') return true
  if (/^pass$/i.test(name)) return isAssigned && !isVariable && looksRandom && /^[^/.]{6,}$/.test(value)

  if (!isQuoted && CODE.test(value)) return false
  if (/(?:^|\s)--[\w-]*$/.test(before)) return looksRandom || isPassword || (isQuoted && isOneWord)
  if (!isAssigned && !isPassword) return isLongAndRandom
  if (!isAssigned) return (looksRandom && /^[^/:]{6,}$/.test(value)) || (isQuoted && separator !== ' ')
  if (isPassword) return looksRandom || isQuoted || separator === '=' || endsLine
  return value.length >= 8 && isOneWord && (looksRandom || isQuoted || isVariable || separator === '=')
}
