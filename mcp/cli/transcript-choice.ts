import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { OffshootError } from '../../shared/base/error.ts'
import { count } from '../../shared/base/text.ts'
import { readTranscript } from '../../shared/transcript/read.ts'
import type { Transcript } from '../../shared/transcript/turn.ts'
import { announceIfSlow, say } from './output.ts'

/** Reads the session that a command was given, or else the folder's newest, and reports what could not be read. */
export async function chosenTranscript(argument: string | undefined): Promise<Transcript> {
  const path = await pathOf(argument)
  announceIfSlow(path)
  const transcript = readTranscript(path)
  const { turns, skippedLines, missingLogs = [] } = transcript
  if (turns.length === 0)
    throw new OffshootError('empty', `${path} holds no conversation, so there is nothing to hand over.`)
  if (skippedLines > 0) say(`Skipped ${count(skippedLines, 'torn or corrupt line')}.`)
  for (const log of missingLogs) say(`An earlier part of this session is gone, and its turns are left out: ${log}`)
  return transcript
}

async function pathOf(argument: string | undefined): Promise<string> {
  if (argument !== undefined && (/[./\\]/.test(argument) || existsSync(argument))) return resolve(argument)
  const { defaultSession, sessionById } = await import('./session-choice.ts')
  const path = (argument === undefined ? await defaultSession() : sessionById(argument))?.path
  if (!path)
    throw new OffshootError(
      'not-found',
      "No host has a session in this folder. Give a transcript's path or a session id.",
    )
  return path
}
