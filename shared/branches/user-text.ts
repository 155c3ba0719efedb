import { OffshootError } from '../base/error.ts'
import { formatBytes, MAX_TEXT_BYTES } from '../base/limits.ts'
import { redact } from '../transcript/redaction.ts'

/** Text that did not come through a transcript reader, made fit to store. `what` names it in an error. */
export function storableText(text: string, what: string): string {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) {
    throw new OffshootError('too-large', `The ${what} is over the limit of ${formatBytes(MAX_TEXT_BYTES)}. Shorten it.`)
  }
  const storable = redact(text).replaceAll('\r\n', '\n').trim()
  if (!storable) throw new OffshootError('bad-input', `The ${what} is empty.`)
  return storable
}
