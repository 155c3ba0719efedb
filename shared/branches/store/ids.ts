declare const brand: unique symbol
type Id<Name, Base = string> = Base & { readonly [brand]: Name }

export type BranchId = Id<'branch'>
export type ForkId = Id<'fork'>
export type MergeId = Id<'merge'>
export type NodeId = Id<'node'>
export type SessionId = Id<'session', number>

// No vowels, so that an id is never a word, and nothing that looks like another character.
const ALPHABET = 'bcdfghjkmnpqrstvwxz23456789'
const ID_LENGTH = 9

/** Loaded on first use, since most reads need no id. */
const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto')

export function newId<Kind extends BranchId | ForkId | MergeId | NodeId>(): Kind {
  return Array.from({ length: ID_LENGTH }, () => ALPHABET[crypto().randomInt(ALPHABET.length)]).join('') as Kind
}

/** The same id for the same parts, wherever and whenever it is made. */
export function derivedId<Kind extends string = string>(...parts: string[]): Kind {
  return crypto().hash('sha256', parts.join('\0'), 'base64url').slice(0, 20) as Kind
}
