import { parse } from 'node:path'
import { type Facts, NONE } from '../facts.ts'

const SCRIPT_TAG = /<script\b(?:"[^"]{0,500}"|'[^']{0,500}'|[^<>"']){0,500}>/g

/** A single-file component with all but its script blocks blanked, so that lines keep their numbers. */
export function scriptBlocks(text: string): string {
  let kept = ''
  for (const opening of text.matchAll(SCRIPT_TAG)) {
    const start = opening.index + opening[0].length
    if (start < kept.length) continue
    const end = text.indexOf('</script', start)
    kept += text.slice(kept.length, start).replace(/[^\n]/g, ' ') + text.slice(start, end === -1 ? undefined : end)
  }
  return kept
}

/** Names the component after its file, which is how other files know it. */
export function nameComponent(facts: Facts, path: string): Facts {
  const name = parse(path).name
  const exported = facts.definitions.find(definition => definition.name === 'default' && definition.parent === NONE)
  if (exported) exported.name = name
  else if (!facts.exports.some(([exportedName]) => exportedName === 'default')) {
    const component = { name, kind: 'variable', line: 1, endLine: 1, parent: NONE, signature: `<${name}>` } as const
    const index = facts.definitions.push(component) - 1
    facts.exports.push(['default', facts.expressions.push(['definition', index]) - 1])
  }
  return facts
}
