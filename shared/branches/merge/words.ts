// How a person speaks of merging, in English, Chinese, Japanese, Korean and Russian.

const MERGE = String.raw`\bmerg(?:e|ing)|合并|合併|并回|併回|マージ|병합|머지|слия|слей|слить|мерж|мёрж|объедин`
const NEGATION = String.raw`(?:\b(?:don['’]?t|not|never|no|without)(?: to)?|不要|不用|先不|别|別|不|не)\s*`
const FILLER =
  'ok|okay|yes|please|now|and|it|this|that|the|branch|again|back|once|more|to|into|main|parent|' +
  '请|再|次|一|下|把|这个|分支|回|到|主线|去|吧|好的?'

/** Words that make it a term of git or of programming, as in "fix the merge conflict". */
const TERM = String.raw`[\s-]*(?:conflict|commit|request|sort|strateg|queue|marker|冲突|衝突|请求|排序)|\w*\(`

const SPEAKS = new RegExp(`(?<!${NEGATION}|\\bgit )(?:${MERGE})(?!${TERM})`, 'i')
const ASKS_ONLY = new RegExp(String.raw`^(?:${FILLER}|[\s,.!?，。！？]|${MERGE})+$`, 'i')
const AGREES = /^(?:(?:y|yes|yep|yeah|ok|okay|sure|go ahead|do it|looks good|lgtm)\b|好|可以|是|行|确认|はい|네|да)/i
const SHORT_PROMPT_CHARS = 60

/** "Don't merge yet" does not count. */
export function speaksOfMerging(text: string): boolean {
  return SPEAKS.test(text)
}

/** Such as "Merge it back again", and nothing more. */
export function onlyAsksToMerge(prompt: string): boolean {
  return prompt.length <= SHORT_PROMPT_CHARS && speaksOfMerging(prompt) && ASKS_ONLY.test(prompt)
}

export function agrees(prompt: string): boolean {
  return prompt.length <= SHORT_PROMPT_CHARS && AGREES.test(prompt)
}
