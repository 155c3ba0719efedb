// What the Branches view needs from the page that it is shown in.

import type { ValueOf } from '../tools/views/operation.ts'
import type { Views } from '../tools/views/views.ts'
import type { SessionRef } from '../transcript/turn.ts'

export type ViewValue<Name extends keyof Views> = ValueOf<Views[Name]>

/** A fork's digest, not sent yet. */
export type Draft = ViewValue<'fork'>

export interface HostActions {
  /** What takes the person to a session. Without that, the view shows the command that does. */
  openerOf?(session: SessionRef): (() => Promise<void>) | undefined
  /** Puts the draft in a new session, or else offers it to copy. */
  openDraft(draft: Draft): Promise<void>
  /** Closes what was opened for a draft that is about to be discarded. */
  releaseDraft?(draft: Draft): Promise<void>
}
