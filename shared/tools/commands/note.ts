import { OffshootError } from '../../base/error.ts'
import { callTool } from '../gate.ts'
import { saveNote } from '../notes.ts'
import { type Command, callerFor } from './command.ts'

export const noteCommand: Command = async (scope, content, seat) => {
  if (!content.trim()) throw new OffshootError('bad-input', `Type the note after ${seat.spell('note')}.`)
  return { message: (await callTool(saveNote, { content }, callerFor(scope))).text }
}
