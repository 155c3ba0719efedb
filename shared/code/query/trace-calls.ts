import { OffshootError } from '../../base/error.ts'
import { groupBy } from '../../base/maps.ts'
import { Binder, type Reference } from '../bind/binder.ts'
import { overridden } from '../bind/overrides.ts'
import { type Relation, referredName } from '../facts.ts'
import { isTestPath, languageOf } from '../languages.ts'
import { byPath, type Declared, fullName, identityOf, parentOf, type Source } from '../source.ts'
import { areaOf, type Context, filesNamed, type Located, locate, oneFile } from './context.ts'
import { importEdges } from './import-edges.ts'
import { definitionsNamed, nearestShared } from './lookup.ts'
import type { Edge, Place, Trace, Traces } from './trace.ts'

const MAX_TRACED_DEFINITIONS = 8
/** No further level is followed once there are this many edges. */
const MAX_FOLLOWED_EDGES = 500
const RELATION_ORDER: Relation[] = ['calls', 'extends', 'implements', 'imports']

export interface TraceInput {
  symbol: string
  direction?: 'in' | 'out'
  depth?: number
  in?: string
}

export function traceCalls(context: Context, { symbol, direction = 'in', depth = 1, in: within }: TraceInput): Traces {
  const binder = new Binder(context.graph, context.paths)
  const found = definitionsNamed(context, symbol, areaOf(context.worktree, within))
  const isFile =
    languageOf(symbol) &&
    (found.length === 0 || symbol.includes('/')) &&
    filesNamed(context.worktree, symbol).length > 0
  if (isFile)
    return {
      direction,
      traces: [importEdges(context, binder, oneFile(context.worktree, symbol), direction)],
      others: [],
    }
  if (found.length === 0) {
    const where = within ? ` in ${within}` : ''
    throw new OffshootError(
      'not-found',
      `Nothing named ${symbol} is defined${where}. find_code searches by meaning, and find_all by text.`,
    )
  }
  // Overloads and clauses are one symbol. Functions inside others that share a name are not.
  const identity = (declared: Declared): unknown => (declared.definition.local ? declared : identityOf(declared))
  const groups = [...groupBy(found, identity).values()]
  const trace = direction === 'in' ? traceIn : traceOut
  return {
    direction,
    traces: groups.slice(0, MAX_TRACED_DEFINITIONS).map(group => trace(binder, group, depth)),
    others: groups.slice(MAX_TRACED_DEFINITIONS).map(subjectOf),
  }
}

function subjectOf([first]: Declared[]): Located {
  if (!first) throw new Error('A group is never empty.')
  return locate(first)
}

const placeOf = ({ source, site }: Reference): Place => ({ path: source.path, line: site[1] })

interface Step {
  edge: Omit<Edge, 'depth' | 'via'>
  /** Where a deeper trace goes on from. */
  next: Declared[]
}

/** Follows `step` level by level, and through each definition once. */
function follow(
  start: Declared[],
  maxDepth: number,
  step: (from: Declared[]) => Step[],
): Pick<Trace, 'edges' | 'stoppedAt'> {
  const edges: Edge[] = []
  const seen = new Set(start)
  let level = [start]
  for (let depth = 1; depth <= maxDepth && level.length > 0; depth++) {
    const nextLevel: Declared[][] = []
    for (const from of level) {
      if (edges.length > MAX_FOLLOWED_EDGES) return { edges, stoppedAt: depth }
      const via = depth > 1 ? subjectOf(from).name : undefined
      for (const { edge, next } of distinct(step(from))) {
        if (depth > 1 && edge.relation === 'imports') continue
        edges.push({ ...edge, depth, via })
        for (const declared of next) if (!seen.has(declared) && seen.add(declared)) nextLevel.push([declared])
      }
    }
    level = nextLevel
  }
  return { edges }
}

/** One edge for a line, with calls before imports and source before tests. */
function distinct(steps: Step[]): Step[] {
  const unique = new Map(steps.map(step => [JSON.stringify(step.edge), step]))
  const order = ({ edge }: Step): number => 2 * RELATION_ORDER.indexOf(edge.relation) + Number(isTestPath(edge.path))
  return [...unique.values()].sort((a, b) => order(a) - order(b) || byPath(a.edge, b.edge) || a.edge.line - b.edge.line)
}

function callerStep(reference: Reference): Step {
  const [relation, , from] = reference.site
  const caller = reference.source.declared[from]
  return {
    edge: { relation, name: caller && fullName(caller), ...placeOf(reference), isLikely: reference.isLikely },
    next: caller && relation !== 'imports' ? [caller, nearestShared(caller)] : [],
  }
}

function traceIn(binder: Binder, group: Declared[], depth: number): Trace {
  const own = binder.referencesTo(group)
  const isPassed = ({ site }: Reference): boolean => site[0] === 'passes'
  const callers = (from: Declared[]): Step[] =>
    (from === group ? own : binder.referencesTo(from)).bound.filter(reference => !isPassed(reference)).map(callerStep)
  const bases = groupBy(
    group.flatMap(member => overridden(binder, member)),
    identityOf,
  )
  return {
    subject: subjectOf(group),
    ...follow(group, depth, callers),
    unbound: own.unbound.map(placeOf),
    passed: own.bound.filter(isPassed).map(placeOf),
    overrides: [...bases.values()].map(base => ({
      base: subjectOf(base),
      calls: binder
        .referencesTo(base)
        .bound.filter(({ site }) => site[0] === 'calls')
        .map(placeOf),
    })),
  }
}

/** The sites in these definitions and in those inside them. */
function sitesIn(group: Declared[]): { source: Source; site: Reference['site'] }[] {
  const isInside = (declared: Declared | undefined): boolean =>
    declared !== undefined && (group.includes(declared) || isInside(parentOf(declared)))
  return [...new Set(group.map(({ source }) => source))].flatMap(source =>
    source.facts.sites
      .filter(site => site[0] !== 'passes' && isInside(source.declared[site[2]]))
      .map(site => ({ source, site })),
  )
}

function traceOut(binder: Binder, group: Declared[], depth: number): Trace {
  const unbound: Place[] = []
  const callees = (from: Declared[]): Step[] =>
    sitesIn(from).flatMap(({ source, site }) => {
      const { targets, isLikely, isUnbound } = binder.bind(source, site)
      const place = { path: source.path, line: site[1] }
      const name = referredName(source.facts, site[3]) ?? ''
      // A name that the project never defines is a library's.
      if (isUnbound && from === group && binder.graph.defining(name).length > 0) unbound.push({ ...place, name })
      const bodies = targets.filter(({ definition }) => !definition.prototype)
      const overloads = groupBy(bodies.length > 0 ? bodies : targets, identityOf)
      return [...overloads.values()].map(next => {
        const target = subjectOf(next)
        return { edge: { relation: site[0], name: target.name, ...place, isLikely, target }, next }
      })
    })
  return { subject: subjectOf(group), ...follow(group, depth, callees), unbound, passed: [], overrides: [] }
}
