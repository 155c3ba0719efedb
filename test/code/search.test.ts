import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stem } from '../../shared/code/search/stem.ts'
import { indexed } from './repository.ts'

const FILES = {
  'src/retry.ts': `/** Waits longer after each failure. */
export function backOff(attempt: number) {}

// 用户登录失败后锁定账户
export function lockOut() {}

export class HTTPClient {
  parseResponseHeaders() {}
}
`,
  'src/订单/总价.py': 'def 计算总价(items):\n    """Größe und Preis."""\n    return 0\n',
  'src/other.ts': "import { backOff } from './retry'\nexport function run() { backOff(1); backOff(2); backOff(3) }",
  'src/retry.test.ts': "function waitsLonger() {}\ntest('waits longer after each failure', () => {})",
}

const best = async (graph, query, options) => (await graph.ask('findCode', { query, ...options }))[0]?.name

test.each([
  ['backOff', 'backOff'],
  ['HTTPClient.parseResponseHeaders', 'HTTPClient.parseResponseHeaders'],
  ['where do we wait after failures?', 'backOff'],
  ['parsing a response header', 'HTTPClient.parseResponseHeaders'],
  ['lock_out', 'lockOut'],
  ['登录失败在哪里处理', 'lockOut'],
  ['总价', '计算总价'],
  ['GRÖßE', '计算总价'],
  ['zebra', undefined],
  ['???', undefined],
])('"%s" finds %s', async (query, name) => {
  expect(await best(indexed(FILES), query)).toBe(name)
})

test('`in` narrows a search to a folder or a file', async () => {
  const graph = indexed(FILES)
  expect(await best(graph, 'backOff', { in: './src/other.ts' })).toBe('run')
  expect(await best(graph, 'backOff', { in: 'src\\订单\\' })).toBeUndefined()
  await expect(best(graph, 'backOff', { in: 'sr' })).rejects.toThrow('There is no file or folder sr')
})

test('paths and flags are taken as people write them', async () => {
  const graph = indexed({ ...FILES, 'src/cafe\u0301.py': 'def brew(): pass' })
  expect(await graph.names('café.py')).toEqual(['brew'])
  expect(await graph.holding('(?i)BREW')).toEqual(['src/cafe\u0301.py'])
  await expect(graph.names('src')).rejects.toThrow('src is a folder')
  expect((await graph.ask('repoMap', { in: 'src/retry.ts' })).folders).toMatchObject([{ path: 'src', files: 1 }])
})

test('a long definition shows its start and the part that matches', async () => {
  const filler = '  step()\n'.repeat(200)
  const graph = indexed({ 'a.ts': `function long() {\n${filler}  refundPayment()\n${filler}}` })
  const [{ excerpts }] = await graph.ask('findCode', { query: 'refund a payment' })
  expect(excerpts.map(({ text }) => /long|refund/.exec(text)?.[0])).toEqual(['long', 'refund'])
})

test.each([
  'parse parses parsed parsing parser',
  'retry retries retried',
  'map maps mapped mapping',
  'validate validation validator validates',
  'class classes',
  'connect connection connections',
])('%s have one stem', words => {
  expect(new Set(words.split(' ').map(stem)).size).toBe(1)
})

test('find_all finds exactly the lines that the pattern matches', async () => {
  const lines = ['ab', 'abb c', 'a.b', 'b(a)', 'A|B', '', ' ca', 'bc2', '名a']
  const graph = indexed(Object.fromEntries(lines.map((line, index) => [`${index}.txt`, `${line}\nc\n`])))
  const atom = fc.constantFrom(
    'a',
    'b',
    'c',
    'ab',
    '名',
    '.',
    '\\.',
    '\\(',
    '\\|',
    '\\\\',
    '\\w',
    '\\s',
    '\\x61',
    '[^a]',
    '(ab|c)',
    '(?!b)',
    '[|(]',
    '((a)|b)',
    '\\1',
    ' ',
  )
  const piece = fc.oneof(
    fc.tuple(atom, fc.constantFrom('', '', '?', '*', '+', '{0}', '{1,2}', '+?')).map(parts => parts.join('')),
    fc.constantFrom('|', '^', '$', '\\b'),
  )
  const property = fc.asyncProperty(
    fc.array(piece, { minLength: 1, maxLength: 4 }),
    fc.boolean(),
    async (pieces, ignoreCase) => {
      const pattern = pieces.join('')
      const { hits } = await graph.ask('findAll', { pattern, ignoreCase })
      const expected = lines.flatMap((line, index) =>
        [line, 'c'].flatMap((text, at) =>
          new RegExp(pattern, ignoreCase ? 'i' : '').test(text) ? `${index}.txt:${at + 1}` : [],
        ),
      )
      expect(hits.map(hit => `${hit.path}:${hit.line}`)).toEqual(expected)
    },
  )
  await fc.assert(property, { seed: 8, numRuns: 800 })
})
