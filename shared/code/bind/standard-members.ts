// The methods of promises and collections, through which a project's own values travel.
import { functionValue, isOwn, type Later, type Value } from './values.ts'

const GIVES_SAME =
  /^(?:catch|finally|unwrap|unwrap_or_default|expect|map_err|ok_or|ok_or_else|clone|to_owned|as_ref|as_mut)$/
const GIVES_ITEM = /^(?:get|at|pop|shift|find|findLast|first|last|peek|poll|remove|popleft|next|findFirst)$/
const GIVES_LIST =
  /^(?:filter|slice|splice|sort|sorted|toSorted|reverse|toReversed|concat|values|copy|stream|iter|iter_mut|into_iter|rev|iterator)$/

const unknown: Later = () => []

/** A method, such as `map` or `then`, that hands `items` to its callback at `position`. */
function withCallback(items: Later, result: Later, position = 0): Value[] {
  const callback = functionValue(unknown, at => (at === position ? items() : []))
  return functionValue(result, at => (at === 0 ? callback : []))
}

/** A promise stands for its value, so `then` hands on that very value. */
export function standardMember(values: Value[], name: string): Value[] {
  if (values.length === 0) return []
  if (name === 'then') return withCallback(() => values, unknown)
  if (GIVES_SAME.test(name) && values.some(isOwn)) return functionValue(() => values)
  return values.flatMap(value => (value.is === 'list' ? listMember(value, name) : []))
}

function listMember(list: Value & { is: 'list' }, name: string): Value[] {
  if (/^\d+$/.test(name)) return list.items()
  if (GIVES_ITEM.test(name)) return withCallback(list.items, list.items)
  if (GIVES_LIST.test(name)) return withCallback(list.items, () => [list])
  if (name !== 'entries') return withCallback(list.items, unknown, name === 'reduce' ? 1 : 0)
  const pair: Value = { is: 'field', name: '1', value: list.items }
  return functionValue(() => [{ is: 'list', items: () => [pair] }])
}
