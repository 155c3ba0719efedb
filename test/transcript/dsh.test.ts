import { describe, expect, test } from 'vitest'
import { readDshEvents } from '../../shared/transcript/hosts/dsh.ts'
import { readTranscript } from '../../shared/transcript/read.ts'
import { DshLog, zstdFrame } from '../support/dsh-log.ts'
import { actionsOf, entriesOf, outline, outlineOf, read, readText, sampleLogs } from './reading.ts'

test('a plain file, a file of many frames and events in memory read alike', () => {
  const log = sampleLogs().dsh
  const { turns } = read(log)
  expect(turns).toHaveLength(2)
  expect(readText(log.compressed())).toMatchObject({ turns, skippedLines: 0 })
  expect(readDshEvents(log.header, log.events)).toMatchObject({ turns, session: { host: 'dsh', id: log.id } })
})

test('a torn last frame is counted, and the frames before it are read', () => {
  const transcript = readText(new DshLog().user('Add a cart').say('Added.').compressed().subarray(0, -20))
  expect(outlineOf(transcript)).toEqual([['typed: Add a cart']])
  expect(transcript.skippedLines).toBe(1)
})

test('frames after a damaged one are read', () => {
  const [header, first, lost, last] = new DshLog()
    .user('A')
    .user('B')
    .user('C')
    .lines.map(line => zstdFrame(`${line}\n`))
  const transcript = readText(Buffer.concat([header, first, lost.fill(0xff, 4), last]))
  expect([outlineOf(transcript), transcript.skippedLines]).toEqual([[['typed: A'], ['typed: C']], 1])
})

test('reads ten thousand frames, and a frame of many blocks', () => {
  const log = new DshLog().user('x '.repeat(200_000))
  for (let step = 0; step < 10_000; step++) log.event('step/start')
  expect(readText(log.say('Done.').compressed()).turns).toEqual(read(log).turns)
})

test("reads frames from Node's own compressor, which the host uses", () => {
  const transcript = readTranscript(`${import.meta.dirname}/fixtures/session.jsonl.zstd`)
  expect(outlineOf(transcript)).toEqual([[`typed: ${'Add a cart. '.repeat(20_000).trim()}`, 'reply: Added.']])
})

test('reads small frames that do not say their size, however far they unpack', () => {
  const transcript = readTranscript(`${import.meta.dirname}/fixtures/small-frames.jsonl.zstd`)
  const turns = [1, 40, 400, 4000].map(times => [`typed: ${'Add a cart. '.repeat(times).trim()}`, 'reply: Added.'])
  expect([outlineOf(transcript), transcript.skippedLines]).toEqual([turns, 0])
})

test("entries carry the message's id, also when it holds only a tool call", () => {
  const log = new DshLog().user('Go').tool('read', { file_path: 'a.ts' }).say('Read.')
  expect(entriesOf(read(log)).map(entry => entry.id)).toEqual(['m0', 'm1', 'm4'])
})

test('only the person writes prompts', () => {
  const log = new DshLog()
    .event('agent/inbox/spliced', { inserted: [{ content: [{ type: 'text', text: 'Add a cart' }] }] })
    .event('command/run', { name: 'permission', args: ' read-only' })
    .event('command/run', { name: 'goal', args: ' Ship the cart' })
    .user('Instructions', { kind: 'agent-instructions' })
    .user('Summary', { kind: 'plugin', plugin: 'compact' }, { surfaceOp: { op: 'replace' } })
    .user('Summary', { kind: 'compact-checkpoint' })
    .assistant([{ type: 'reasoning', text: 'Private.' }])
  expect(outline(log)).toEqual([['command: /goal Ship the cart']])
})

test('a prompt that steers a running turn joins it', () => {
  const log = new DshLog()
    .event('turn/start')
    .user('Go')
    .say('Going.')
    .user('Gently')
    .event('turn/end')
    .turn('Next', 'Done.')
  expect(outline(log).map(turn => turn.at(-1))).toEqual(['mid-turn: Gently', 'reply: Done.'])
})

describe.each([0, 1, 2, 3, 4])('format %i', version => {
  test('finds failures that are only in the text, and keeps the first result of a call', () => {
    const log = new DshLog({ version })
      .tool('bash', { command: 'npm test' }, { output: '[stderr]\nError: boom\n[exit code: 1]' })
      .result('pruned')
      .tool('pwsh', { command: 'serve' }, { output: '[timed out after 100ms]' })
      .tool('read', { file_path: 'log.txt' }, { output: '[exit code: 1]' })
      .tool('write', { file_path: 'a.ts' }, { output: 'Error: [sandbox: file access denied]', failed: true })
    expect(actionsOf(log).map(action => action.outcome)).toEqual(['failed', 'failed', 'ok', 'refused'])
    expect(actionsOf(log)[0].excerpt).toBe('Error: boom')
  })

  test('reads the calls inside code mode', () => {
    const dispatch = version >= 3 ? 'tool/ptc-dispatch' : 'tool/code-dispatch'
    const todos = [{ content: 'Ship', status: 'pending' }]
    const log = new DshLog({ version })
      .call('run_code', { code: '…', description: 'Edit' })
      .event(dispatch, { name: 'edit', arguments: { file_path: 'a.ts' }, isError: false, content: [] })
      .event('todo/write', { todos })
      .event(dispatch, { name: 'todo_write', arguments: { todos }, isError: false, content: [] })
      .result()
    expect(outline(log)).toEqual([['ok: run_code: Edit', 'ok: edit: a.ts', 'ok: todo_write']])
  })

  test('reads answers, todos, patches and the editor tool', () => {
    const answers = JSON.stringify({ answers: [{ id: 'db', selected: ['SQLite'], custom: 'with WAL' }] })
    const todos = [{ content: 'Ship', status: 'pending' }]
    const log = new DshLog({ version })
      .tool('ask_user_question', { questions: [{ id: 'db', question: 'Which store?' }] }, { output: answers })
      .call('todo_write', { todos })
      .event('todo/write', { todos })
      .result()
      .tool('apply_patch', { input: '*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n*** End Patch' })
      .tool('str_replace_editor', { command: 'view', path: 'c.ts' })
    expect(entriesOf(read(log)).slice(1)).toMatchObject([
      { via: 'answer', question: 'Which store?', text: 'SQLite; with WAL' },
      { verb: 'todo', todos: [{ text: 'Ship', status: 'pending' }] },
      { verb: 'edit', paths: ['a.ts', 'b.ts'] },
      { verb: 'read', paths: ['c.ts'] },
    ])
  })
})
