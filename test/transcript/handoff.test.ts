import { expect, test } from 'vitest'
import { closingMarker, OPENING } from '../../shared/transcript/marker.ts'
import { ClaudeLog } from '../support/claude-log.ts'
import { CodexLog } from '../support/codex-log.ts'
import { DshLog } from '../support/dsh-log.ts'
import { entriesOf, outline, read } from './reading.ts'

const DIGEST = `${OPENING.digest}cart, forked from main\n- Never use tabs\nA summary. ${closingMarker('digest', 'f1')}`
const SUMMARY = `${OPENING.summary}cart\n- Built\n${closingMarker('summary', 'm1')}`

test.each([
  ['as it is', `Before\n${DIGEST}\nAfter`],
  ['with CRLF', `Before\n${DIGEST}\nAfter`.replaceAll('\n', '\r\n')],
  ['with CR, as terminals paste it', `Before\n${DIGEST}\nAfter`.replaceAll('\n', '\r')],
  ['in a paste wrapper', `Before <pasted_content id="1">${DIGEST}</pasted_content id="1"> After`],
  ['in a code fence', `Before\n\`\`\`text\n${DIGEST}\n\`\`\`\nAfter`],
  ['with words typed straight after the marker', `Before\n${DIGEST} After`],
])('a digest %s is a handoff between two prompts of one turn', (_, prompt) => {
  const log = new ClaudeLog().user(prompt)
  expect(outline(log)).toEqual([['typed: Before', `handoff: ${DIGEST}`, 'typed: After']])
  expect(entriesOf(read(log))[1]).toMatchObject({ form: 'digest', markerId: 'f1', id: `${log.head}#2` })
})

test('a digest whose end was cut runs to the end of the prompt', () => {
  const cut = DIGEST.slice(0, DIGEST.lastIndexOf('\n'))
  const [handoff, ...rest] = entriesOf(read(new ClaudeLog().user(cut)))
  expect([handoff.kind, handoff.text, handoff.markerId, rest]).toEqual(['handoff', cut, undefined, []])
})

test.each([
  `What is ${closingMarker('digest', 'f1')}?`,
  DIGEST.replace(/^/gm, '> '),
  `It starts with "${OPENING.digest}x"`,
])('a quoted or mentioned marker is no handoff: %s', prompt =>
  expect(outline(new ClaudeLog().user(prompt))).toEqual([[`typed: ${prompt}`]]),
)

test.each([
  [
    'Claude Code',
    new ClaudeLog().user('Go').attachment({ type: 'hook_additional_context', content: [`FYI\n${SUMMARY}`] }),
  ],
  ['Codex', new CodexLog().user('Go').message('developer', SUMMARY)],
  ['DSH', new DshLog().user('Go').user(SUMMARY, { kind: 'plugin', plugin: 'offshoot' })],
])('a summary that a hook delivered in %s joins the turn', (_, log) => {
  expect(outline(log)).toEqual([['typed: Go', `handoff: ${SUMMARY}`]])
})

test('a digest in a reply or in tool output is not mined', () => {
  const log = new ClaudeLog().run('cat digest.md', { output: DIGEST }).say(`Here:\n${DIGEST}`)
  expect(outline(log)).toEqual([['ok: Bash: cat digest.md', 'reply: Here:']])
})

test("Offshoot's own commands and tools, and the replies that relay them, are left out", () => {
  const log = new ClaudeLog()
    .turn('Add a cart', 'Added.')
    .tool('mcp__plugin_offshoot_offshoot__recall', { query: 'cart' })
    .tool('offshoot_recall', { query: 'cart' })
    .run('cd x && npx -y offshoot digest | head')
    .command('offshoot:fork', 'try Redis')
    .tool('ToolSearch', { query: 'select:mcp__offshoot__fork_session' })
    .say('Forked.')
    .turn('$offshoot:merge', 'Merged.')
    .turn('/note use tabs', 'Saved.')
    .user('/notes is broken')
    .run('grep offshoot README.md')
  expect(outline(log)).toEqual([
    ['typed: Add a cart', 'reply: Added.'],
    ['typed: /notes is broken', 'ok: Bash: grep offshoot README.md'],
  ])
})

test("a /merge of the person's own is known by the work that follows it", () => {
  const log = new ClaudeLog().command('merge', 'release').run('git merge release').say('Merged cleanly.')
  expect(outline(log)).toEqual([['command: /merge release', 'ok: Bash: git merge release', 'reply: Merged cleanly.']])
})
