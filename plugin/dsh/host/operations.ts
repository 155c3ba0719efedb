// What the page may ask of the host half.
import { existsSync } from 'node:fs'
import * as z from 'zod'
import { discardFork } from '../../../shared/branches/delete.ts'
import { expectSession, findFork } from '../../../shared/branches/fork/forks.ts'
import { proposeMerge } from '../../../shared/branches/merge/merge.ts'
import { describeMerge, undeliveredMerge } from '../../../shared/branches/merge/merges.ts'
import { callerSession } from '../../../shared/branches/session/session-log.ts'
import { describeDraft, type Standing, standingOf } from '../../../shared/branches/session/standing.ts'
import { databasePath } from '../../../shared/branches/store/store.ts'
import { type Caller, scopeOf } from '../../../shared/tools/caller.ts'
import { codeFactsOf } from '../../../shared/tools/code/facts.ts'
import { forkSession } from '../../../shared/tools/fork.ts'
import { callTool } from '../../../shared/tools/gate.ts'
import { saveNote } from '../../../shared/tools/notes.ts'
import { operationsOn } from '../../../shared/tools/views/operation.ts'
import { answerView } from '../../../shared/tools/views/views.ts'
import type { SessionRef } from '../../../shared/transcript/turn.ts'
import type { HostContext } from './dsh.ts'
import { inheritSettings } from './settings.ts'

export interface Request {
  ctx: HostContext
  caller: Caller
  sessionId: string
}

const operation = operationsOn<Request>()

export const OPERATIONS = {
  standing: operation({}, async ({ ctx, caller, sessionId }): Promise<Standing> => {
    if (!existsSync(databasePath())) return { waitingMerges: [] }
    const scope = await scopeOf(caller)
    // DSH's own copy of a session gets a log without a prompt being sent. A stored log is too costly to read here.
    if (ctx.sessions.get(sessionId)) await callerSession(scope)
    return standingOf(scope)
  }),

  fork: operation(forkSession.input, async ({ caller }, input) => {
    const { value } = await callTool(forkSession, input, caller)
    const scope = await scopeOf(caller)
    return describeDraft(scope, findFork(scope, value.forkId))
  }),

  draft: operation({ forkId: z.string() }, async ({ caller }, { forkId }) => {
    const scope = await scopeOf(caller)
    return describeDraft(scope, findFork(scope, forkId))
  }),

  /** From the fork's parent, or else from the calling session. */
  inheritSettings: operation(
    { childId: z.string(), forkId: z.string().optional() },
    async ({ ctx, caller }, { childId, forkId }) => {
      const scope = await scopeOf(caller)
      const parent = forkId ? describeDraft(scope, findFork(scope, forkId)).origin.session : scope.session
      return { missingPreset: await inheritSettings(ctx, scope, childId, parent) }
    },
  ),

  /** Gives the child's standing. */
  expectSession: operation({ forkId: z.string(), childId: z.string() }, async ({ caller }, { forkId, childId }) => {
    const scope = await scopeOf(caller)
    const child: SessionRef = { host: 'dsh', id: childId }
    expectSession(scope, forkId, child)
    return standingOf({ ...scope, session: child })
  }),

  discard: operation({ forkId: z.string() }, async ({ caller }, { forkId }) => {
    discardFork(await scopeOf(caller), forkId)
  }),

  note: operation(saveNote.input, async ({ caller }, input) => (await callTool(saveNote, input, caller)).value),

  /** `replaces` is the message of an earlier draft that this one outdates. */
  proposeMerge: operation({ summary: z.string().optional() }, async ({ caller }, input) => {
    const scope = await scopeOf(caller)
    const session = await callerSession(scope)
    const earlier = session && undeliveredMerge(scope, session.branchId)
    const replaces = earlier?.state === 'drafted' ? describeMerge(scope, earlier).message : undefined
    const { merge } = await proposeMerge(scope, input, codeFactsOf(scope.project))
    return { merge, replaces }
  }),

  /** Carries the operations that the dashboard also has. */
  view: operation({ name: z.string(), payload: z.unknown() }, ({ caller }, { name, payload }) =>
    answerView(name, payload, caller),
  ),
}
