// The standard libraries' generic types, through which a project's own types travel.
import { type Draft, draft, either, FOREIGN } from './draft.ts'

const words = (text: string): Set<string> => new Set(text.split(/\s+/))

/** A member of one of these is, for binding, a member of its first argument. */
const WRAPPERS =
  words(`Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit Extract Exclude NoInfer
  Optional Awaitable Final ClassVar Annotated Type type Box Rc Arc Option Result unique_ptr shared_ptr`)
const LISTS = words(`Array ReadonlyArray ArrayLike Set ReadonlySet Iterable AsyncIterable Iterator IterableIterator
  AsyncIterableIterator Generator AsyncGenerator list List set frozenset Sequence Collection ArrayList LinkedList
  HashSet Queue Deque deque Stream Vec vector
  IEnumerable IList ICollection IReadOnlyList`)
const TABLES = words('Record dict Dict Mapping defaultdict HashMap TreeMap ConcurrentHashMap')
const MAPS = words('Map ReadonlyMap WeakMap')

export function tuple(items: Draft[]): Draft {
  const positions = items.map((item, position) => draft('field', String(position), item))
  return either([...positions, draft('list', either(items))])
}

function map(key: Draft, value: Draft): Draft {
  return either([
    draft('field', 'get', draft('function', value)),
    draft('field', 'values', draft('function', draft('list', value))),
    draft('field', 'keys', draft('function', draft('list', key))),
    draft('field', 'forEach', draft('function', FOREIGN, draft('function', undefined, value, key))),
    draft('list', tuple([key, value])),
  ])
}

/** A value of the standard type `name`, or `undefined` when it is not one that carries another type. */
export function standardType(name: string, typeArguments: Draft[]): Draft {
  if (typeArguments.length === 0) return undefined
  const [first, second] = typeArguments
  if (WRAPPERS.has(name)) return first ?? draft('either')
  if (LISTS.has(name)) return draft('list', first)
  if (TABLES.has(name)) return draft('list', second)
  if (MAPS.has(name)) return map(first, second)
  if (name === 'Union') return either(typeArguments)
  if (name === 'ReturnType' || name === 'InstanceType') return draft('result', first)
  return undefined
}
