// BM25 over the nodes in view. They are few beside the whole store, so scanning them beats asking a global index.
import { characterStart, clip } from '../../base/text.ts'
import type { Node, NodeKind } from '../store/rows.ts'
import { positionsOf, spellingsOf, termsOf } from './terms.ts'

const SATURATION = 1.2
const LENGTH_WEIGHT = 0.5
const PHRASE_BONUS = 1.5
const COUNTED_HITS = 20
const EXCERPT_CHARS = 700
const EXCERPT_LEAD_CHARS = 160

const KIND_WEIGHT: Record<NodeKind, number> = {
  note: 1.3,
  merge: 1.1,
  prompt: 1.2,
  reply: 1,
  summary: 1,
  digest: 0.5,
  action: 0.6,
}

export interface Match {
  node: Node
  /** The part of the text where the rarest terms stand closest together. */
  excerpt(): string
}

/** The nodes that hold any word of the query, best first, and newest first among equals. */
export function rank(nodes: Node[], query: string): Match[] {
  const terms = termsOf(query).map(spellingsOf)
  const phrase = query.trim().toLowerCase()
  const averageLength = nodes.reduce((sum, node) => sum + node.text.length, 0) / nodes.length
  const found = nodes.flatMap(node => {
    const text = node.text.toLowerCase()
    const hits = terms.map(spellings => spellings.flatMap(term => positionsOf(term, text, COUNTED_HITS)))
    return hits.some(positions => positions.length > 0) ? { node, hits, hasPhrase: text.includes(phrase) } : []
  })
  const rarity = terms.map((_, term) => {
    const holders = found.filter(({ hits }) => hits[term]?.length).length
    return Math.log(1 + (nodes.length - holders + 0.5) / (holders + 0.5))
  })

  return found
    .map(({ node, hits, hasPhrase }) => {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * node.text.length) / averageLength)
      const sum = hits.reduce(
        (total, { length }, term) => total + ((rarity[term] ?? 0) * length) / (length + damping),
        0,
      )
      const score = sum * KIND_WEIGHT[node.kind] * (hasPhrase ? PHRASE_BONUS : 1)
      return { node, score, excerpt: () => excerptOf(node.text, hits, rarity) }
    })
    .reverse()
    .sort((a, b) => b.score - a.score)
}

function excerptOf(text: string, hits: number[][], rarity: number[]): string {
  if (text.length <= EXCERPT_CHARS) return text
  const reach = EXCERPT_CHARS - EXCERPT_LEAD_CHARS
  const worth = (from: number): number =>
    hits.reduce(
      (sum, positions, term) => sum + (positions.some(at => at >= from && at < from + reach) ? (rarity[term] ?? 0) : 0),
      0,
    )
  const anchor = hits.flat().reduce((best, at) => (worth(at) > worth(best) ? at : best))

  const earliest = Math.max(0, anchor - EXCERPT_LEAD_CHARS)
  const wordStart = earliest + text.slice(earliest, anchor).search(/\s/) + 1
  const start = earliest === 0 ? 0 : characterStart(text, wordStart)
  return (start > 0 ? '…' : '') + clip(text.slice(start, start + EXCERPT_CHARS + 2), EXCERPT_CHARS)
}
