import { OffshootError } from '../../shared/base/error.ts'
import { redactedLine } from '../../shared/transcript/redaction.ts'
import { BACKENDS, type BackendName } from './catalogue.ts'

const QUOTED_CHARS = 300

/** A backend cannot answer until the user has run `command` in the project's folder. */
export class BackendFault extends OffshootError {
  readonly state: 'missing' | 'unindexed' | 'broken'
  readonly detail: string
  readonly command: string

  constructor(state: BackendFault['state'], detail: string, command: string) {
    super('external', `${detail}. To mend it, run this in the project's folder: ${command}`)
    this.state = state
    this.detail = detail
    this.command = command
  }
}

export function notInstalled(name: BackendName): BackendFault {
  return new BackendFault('missing', `${name} is not on the PATH`, BACKENDS[name].install)
}

/** A backend's own words, fit for one line of an error. */
export function quoted(text: string): string {
  return redactedLine(text, QUOTED_CHARS).replace(/\.$/, '')
}
