import { clip, oneLine } from '../../base/text.ts'
import {
  type Definition,
  type Expression,
  type Facts,
  NONE,
  type Ref,
  referredName,
  type Site,
  type Use,
} from '../facts.ts'

/** An expression while its file is being read. `undefined` is a value that nothing is known of. */
export type Draft = DraftExpression | undefined

export interface DraftExpression {
  is: Expression<Draft>
}

export const draft = (...is: Expression<Draft>): DraftExpression => ({ is })

export const FOREIGN = draft('foreign')
const MAX_SIGNATURE_CHARS = 400

export function member(of: Draft, name: string, use: Use | undefined): Draft {
  return use === undefined ? draft('member', of, name) : draft('member', of, name, use)
}

export function either(options: Draft[]): Draft {
  const known = options.filter(option => option !== undefined)
  return known.length > 1 ? draft('either', ...known) : known[0]
}

/** Gives one more value to a name that was made as an empty `either`, because it is used before it is assigned. */
export function assign(slot: Draft, value: Draft): void {
  if (value && slot?.is[0] === 'either') slot.is.push(value)
}

export function signatureOf(header: string): string {
  const text = oneLine(header.slice(0, 4 * MAX_SIGNATURE_CHARS))
  const tidy = text.replace(/([([]) |,? ([)\]])/g, '$1$2').replace(/ ?(?:=>|[={:;,]) ?$/, '')
  return clip(tidy, MAX_SIGNATURE_CHARS)
}

/** Collects one file's facts. Only the expressions that a definition, site or export leads to are kept. */
export class FactsDraft {
  readonly definitions: Definition<Draft>[] = []
  readonly sites: Site<Draft>[] = []
  readonly exports: [name: string, value: Draft][] = []
  private readonly expressions: Expression<Ref>[] = []
  private readonly byDraft = new Map<DraftExpression, Ref>()
  private readonly byContent = new Map<string, Ref>()

  finish(): Facts {
    const definitions = this.definitions.map(({ type, bases, ...rest }) => ({
      ...rest,
      type: type && this.intern(type),
      bases: bases?.map(base => this.intern(base)),
    }))
    const exports = this.exports.map(([name, value]): [string, Ref] => [name, this.intern(value)])
    const facts: Facts = { definitions, exports, sites: [], expressions: this.expressions }
    for (const [relation, line, from, target] of this.sites) {
      for (const ref of this.meanings(this.intern(target))) {
        if (referredName(facts, ref) !== undefined) facts.sites.push([relation, line, from, ref])
      }
    }
    return facts
  }

  /** A name that is declared twice, or that holds one of two functions, is a site for each. */
  private meanings(ref: Ref): Ref[] {
    const expression = this.expressions[ref]
    if (expression?.[0] !== 'either') return [ref]
    const [, ...options] = expression
    const isDeclared = (option: Ref): boolean => /^(?:definition|import)$/.test(this.expressions[option]?.[0] ?? '')
    return options.every(isDeclared) ? options : []
  }

  private intern(value: Draft): Ref {
    if (!value) return NONE
    const known = this.byDraft.get(value)
    if (known !== undefined) return known
    // An expression that contains itself, as in `node = node.next`, knows nothing at the inner place.
    this.byDraft.set(value, NONE)
    const ref = value.is[0] === 'either' && value.is.length <= 2 ? this.intern(value.is[1]) : this.store(value)
    this.byDraft.set(value, ref)
    return ref
  }

  private store({ is }: DraftExpression): Ref {
    const parts = is.map(part => (typeof part === 'object' || part === undefined ? this.intern(part) : part))
    const content = parts.join('\0')
    let ref = this.byContent.get(content)
    if (ref === undefined) {
      // The same tuple, with each draft replaced by its index.
      ref = this.expressions.push(parts as Expression<Ref>) - 1
      this.byContent.set(content, ref)
    }
    return ref
  }
}
