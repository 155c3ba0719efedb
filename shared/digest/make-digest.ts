import { OffshootError } from '../base/error.ts'
import { DEFAULT_DIGEST_CHARS, MAX_DIGEST_CHARS, MIN_DIGEST_CHARS } from '../base/limits.ts'
import { clip } from '../base/text.ts'
import { closingMarker, OPENING } from '../transcript/marker.ts'
import type { Turn } from '../transcript/turn.ts'
import { changedFiles } from './changed-files.ts'
import { writeSections } from './choice/layout.ts'
import { select } from './choice/selection.ts'
import type { Digest, DigestOptions } from './digest.ts'
import { carriedLines, handoverLines } from './lines/carried-lines.ts'
import { findConcluding } from './lines/conclusion.ts'
import { carriedGoalLines, typedGoalLines } from './lines/goal-lines.ts'
import { sessionLines } from './lines/session-lines.ts'
import { inheritedFiles, stateLines } from './lines/state-lines.ts'
import { errorLines, todoLines } from './lines/status-lines.ts'
import { joinSections, type Line, type Piece, piece } from './outline.ts'
import { type Exchange, handoverNote, isGreeting, languageOfChat, toExchanges } from './session/exchange.ts'
import { inheritedGoals, readInherited } from './session/inheritance.ts'
import { findBeginning, findRequest } from './session/request.ts'
import { findRules } from './session/rules.ts'
import { safeLine } from './text/safe-text.ts'
import { WORDING, type Wording } from './wording.ts'

const NAME_CHARS = 60
const NAME_SHARE = 0.05
/** A rule that its claim could not place still outbids all else. */
const RULE_BONUS = 1000

/** A handover note for a new session, in the chat's own words and within the budget. */
export function makeDigest(turns: Turn[], options: DigestOptions): Digest {
  const { branch, parent, forkId, notes = [] } = options
  const maxChars = checkedBudget(options.maxChars ?? DEFAULT_DIGEST_CHARS)
  const goal = safeLine(options.goal ?? '') || undefined
  const exchanges = toExchanges(turns)
  const language = languageOfChat(exchanges, goal ? [...notes, goal] : notes)
  const wording = WORDING[language]
  const lines = outline(turns, exchanges, { ...options, goal, maxChars }, wording)
  const rules = lines.filter(({ section }) => section === 'rules').length

  const name = (text: string): string => clip(safeLine(text), Math.min(NAME_CHARS, Math.floor(maxChars * NAME_SHARE)))
  const opening = OPENING.digest + wording.title(name(parent), branch && name(branch))
  const closing = (turnsLeft: number, rulesLeft: number): string =>
    `${wording.closing(turnsLeft, rulesLeft, forkId)} ${closingMarker('digest', forkId)}`
  const longestFrame = `${opening}\n\n${closing(exchanges.length, rules)}`
  const chosen = select(lines, maxChars - longestFrame.length, wording, goal)
  if (chosen.size === 0 || (exchanges.length === 0 && notes.length === 0)) {
    throw new OffshootError('empty', 'This session has nothing to hand over yet. Fork it after its first message.')
  }

  const sections = writeSections(lines, chosen, wording)
  const last = closing(turnsLeftOut(exchanges, lines, chosen), rules - (sections.rules?.length ?? 0))
  return { language, sections, text: [opening, joinSections(sections, wording), last].join('\n\n') }
}

function checkedBudget(maxChars: number): number {
  if (Number.isInteger(maxChars) && maxChars >= MIN_DIGEST_CHARS && maxChars <= MAX_DIGEST_CHARS) return maxChars
  const range = `${MIN_DIGEST_CHARS} to ${MAX_DIGEST_CHARS}`
  throw new OffshootError(
    'bad-input',
    `A digest cannot have ${maxChars} characters. Give a whole number from ${range}.`,
  )
}

/** All that the digest could say. Within a section, lines stand in this order. */
function outline(
  turns: Turn[],
  exchanges: Exchange[],
  options: DigestOptions & { maxChars: number },
  wording: Wording,
): Line[] {
  const { goal, maxChars, roots, notes = [] } = options
  const rules = findRules(exchanges)
  const inherited = readInherited(exchanges, notes).filter(({ text }) => !rules.stated.has(text))
  const goals = inheritedGoals(inherited)
  const cast = {
    first: goals.length > 0 ? undefined : findBeginning(exchanges),
    latest: findRequest(exchanges.toReversed()),
    concluding: findConcluding(exchanges),
  }
  const note = handoverNote(exchanges)
  const voice = { wording, rules: rules.stated, showsRequests: true }
  const own = note ? handoverLines(note) : sessionLines(exchanges, cast, voice, maxChars, goal)
  const changed = [...new Set([...inheritedFiles(inherited), ...changedFiles(turns, roots)])]
  return [
    ...typedGoalLines(goal, maxChars),
    ...own.filter(({ section }) => section === 'goal').reverse(),
    ...carriedGoalLines(goals, exchanges, Boolean(goal ?? cast.latest)),
    ...rules.standing.map(ruleLine),
    ...carriedLines(inherited, exchanges, cast.concluding.length > 0),
    ...own.filter(({ section }) => section !== 'goal'),
    ...todoLines(exchanges),
    ...errorLines(exchanges, wording),
    ...stateLines({ exchanges, lines: own, inherited, changed }, options, wording),
  ]
}

function ruleLine(rule: string): Line {
  return { section: 'rules', pieces: [piece(rule, { claim: 'rule', bonus: RULE_BONUS })] }
}

/** An exchange that had nothing to offer beside its rules is not left out. */
function turnsLeftOut(exchanges: Exchange[], lines: Line[], chosen: Set<Piece>): number {
  const turnsWith = (matches: (each: Piece) => boolean): Set<number | undefined> =>
    new Set(lines.filter(({ pieces }) => pieces.some(matches)).map(({ turn }) => turn))
  const read = new Set(lines.map(({ turn }) => turn))
  const offering = turnsWith(({ weight }) => weight > 0)
  const shown = turnsWith(each => chosen.has(each))
  const isLeftOut = (turn: number): boolean => !read.has(turn) || (offering.has(turn) && !shown.has(turn))
  return exchanges.filter((exchange, turn) => isLeftOut(turn) && !isGreeting(exchange)).length
}
