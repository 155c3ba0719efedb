// Secrets that their own shape or their place gives away. Each pattern starts at a fixed word and looks a bounded way
// from it before it is sure to match, so that time is linear in the text. Counted repeats have an upper bound because
// an open one overflows the stack on a run of megabytes.

/** An issuer's prefix, which ends in `-`, `_` or `.`, and the rest of its tokens. */
const PREFIXED_TOKENS: [prefix: RegExp, rest: RegExp][] = [
  [/sk-/, /(?=[\w-]{0,60}[A-Z\d])[\w-]{20,9999}|(?:ant|proj)-[\w-]{16,9999}|[a-z]{24,9999}/],
  [/[sr]k_(?:live|test)_/, /\w{12,9999}/],
  [/(?:gh[pousr]|github_pat|whsec|shpat|dop_v1|sbp|sb_secret|lin_api|ntn)_/, /\w{20,9999}/],
  [/(?:npm|hf|gsk|r8|sk)_/, /[A-Za-z\d]{30,9999}/],
  [/(?:glpat|xai|pplx|pypi|tvly|GOCSPX)-/, /(?=[\w-]{0,60}[A-Z\d])[\w-]{20,9999}/],
  [/(?:xox[abeprs]|xapp)-/, /[\w-]{10,9999}/],
  [/(?:ya29|hvs)\./, /[\w.-]{20,9999}/],
  [/SG\./, /[\w-]{16,64}\.[\w-]{16,9999}/],
]
/** AWS, Alibaba Cloud and Google keys, and JSON web tokens. */
const OTHER_TOKENS =
  /(?:AKIA|ASIA)[A-Z\d]{16,9999}|LTAI[A-Za-z\d]{12,9999}|AIza[\w-]{20,9999}|eyJ[\w-]{8,400}\.[\w-]{8,9999}(?:\.[\w-]*)?/

const tokens = [...PREFIXED_TOKENS.map(([prefix, rest]) => `${prefix.source}(?:${rest.source})`), OTHER_TOKENS.source]
const prefixes = PREFIXED_TOKENS.map(([prefix]) => prefix.source)

/** The first group of each is what leads up to the secret, and stays. */
export const SECRET_PATTERNS = [
  // A private key runs through its last line, or as far as it looks like a key when that line was cut off.
  /()-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){0,16000}-----END [A-Z\d ]{0,40}-----|(?:(?:\s|\\[rn]){1,20}[A-Za-z\d+/=]{16,9999}){0,400})/g,
  new RegExp(`()(?=[A-Za-z])(?<![A-Za-z\\d](?<!\\\\[nt]|%[\\dA-F]{2}))(?:${tokens.join('|')})`, 'g'),
  /(:\/\/[^\s/:]{0,100}:)(?![$<{[]|\d+[/?])(?:(?!:\/\/)[^\s"]){1,200}(?=@[\w[])/g,
  /(:\/\/)[\w-]{24,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{16,9999}/g,
  /([?&](?:key|sig|(?:x-amz-)?signature)=)[\w%+/=-]{16,9999}/gi,
  /(authorization\\?["']?[:=] ?\\?["']?(?:bearer|basic|token) )(?!token|auth|header|scheme|your)[\w.~+/=-]{8,9999}/gi,
  /(\b[Bb]earer )(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{16,9999}/g,
  /( (?:-u|--user)[ =]?["']?[^\s:]{1,100}:)(?<=\bcurl .{0,400})(?![$<{[])[^\s"']+/g,
  /( -p(?<=\bmysql.{0,200})["']?|sshpass -p ?["']?| -a (?<=redis-cli.{0,200})["']?)(?![$<{[])[^\s"']+/g,
  /( -p (?<=\b(?:docker|podman|registry) login.{0,200})["']?| (?:-b|--body)[ =](?<=secret set.{0,200})["']?)(?![$<{[])[^\s"']+/g,
  /((?:[Cc]ookie|COOKIE)\\?["']?: ?\\?["']?[\w.-]{1,60}=)(?![$<{[])[^\s"'\\]{8,9999}(?: (?<=; )[^\s"'\\]{1,9999}){0,40}/g,
]

const PLACE_HINT =
  /(?<= -)[-upab](?<=(?:curl|mysql|sshpass|redis-cli| login|secret set).{0,400})|-BEGIN|slack|com\/api\/|\/\/(?:[^\s/]{0,100}:\S{1,200}@|[\w-]{24,200}@)|(?:[Ss]ig(?:nature)?|key)=/
const PUNCTUATION_HINT = new RegExp(`[-_.:?&](?:(?=[\\w-]{10})(?<=${prefixes.join('|')})|${PLACE_HINT.source})`)
const WORD_HINT = /A[KS]IA|LTAI|AIza|eyJ|earer [\w.~+/=-]{8}|(?:oriz|ORIZ)\w{5}\\?["']?[:=]|(?:okie|OKIE)\\?["']?:/

/** True wherever one of the patterns could match. Few texts pass, and this costs a tenth of trying them all. */
export function mayHoldSecret(text: string): boolean {
  return PUNCTUATION_HINT.test(text) || WORD_HINT.test(text)
}
