import fc from 'fast-check'
import { expect, test } from 'vitest'
import { redact, redactedLine } from '../../shared/transcript/redaction.ts'
import { ClaudeLog } from '../support/claude-log.ts'
import { read } from './reading.ts'

// Put together here, so that no scanner takes this file for a leak.
const BODY = 'Zk3Qw9Lm2Xv7'.repeat(3)
const PREFIXES = 'sk- sk-ant-api03- sk_live_ ghp_ github_pat_ glpat- xoxb- npm_ hf_ xai- AIza LTAI ya29. whsec_'
const TOKENS = [
  ...PREFIXES.split(' ').map(prefix => prefix + BODY),
  `AKIA${'Q7'.repeat(8)}`,
  `SG.${BODY}.${BODY}`,
  `eyJ${BODY}.eyJ${BODY}.${BODY}`,
]
const keyLine = word => `-----${word} RSA PRIVATE KEY-----`

test.each(TOKENS)('masks %s wherever it stands', token => {
  for (const [before, after] of [
    ['', ''],
    ['use ', ', then'],
    ['用', '部署'],
    ['"a\\n', '"'],
    ['x?a=b%20', '&c'],
  ]) {
    expect(redact(before + token + after)).toBe(`${before}[redacted]${after}`)
  }
})

test.each([
  ['postgres://app:«hunter2»@db/app'],
  ['redis://:«p@ss/w0rd»@cache:6379'],
  [`https://«${BODY}»@github.com/a/b`],
  [`https://hooks.slack.com/services/«T0/B0/${BODY}»`],
  [`https://api.example.com/v1?key=«${BODY}»&q=1`],
  ['https://example.com/cb?access_token=«abc123def456»&state=1'],
  ['curl -H "Authorization: Basic «dXNlcjpwYXNz»" -u admin:«letmein» x'],
  [`Bearer «${BODY}»`],
  ['mysql -u root -p«letmein» shop; sshpass -p «letmein» ssh x; redis-cli -a «letmein»'],
  ['DB_PASSWORD=«swordfish» API_KEY=«abcd» npm start'],
  ['export AWS_SECRET_ACCESS_KEY="«wJalr/K7MDENG+bPxRfi»"'],
  [`STRIPE_KEY=«${BODY}»`],
  ['{"apiKey": "«abcdefghijkl»", "password": "«two words»"}'],
  ['curl -d "{\\"password\\":\\"«letmein»\\"}"'],
  ['password: «swordfish»\nuser: app'],
  ['credentialSecret: "«abcdefghijkl»"'],
  ['Server=db;Password=«P&ss(w0rd)!»;User=app'],
  ['login --password «swordfish» --token=«abc12345»'],
  ['The password is «hunter2».'],
  [`my API key is «${BODY}»`],
  ['数据库密码是«hunter2»，别改'],
  ['пароль: «hunter2»'],
  [`os.environ["API_KEY"] = "«${BODY}»"`],
  ['<user>app</user><password>«hunter2»</password>'],
  [`| API key | «${BODY}» |`],
  [`curl -H 'Cookie: session=«${BODY}; theme=dark»' x`],
  ['docker login -u me -p «letmein» ghcr.io; gh secret set DEPLOY --body "«letmein»"'],
  ['PASSWORD=«correct.horse» SECRET=«VERY_SECRET» DB_PASS=«letmein» API_KEY_PROD=«abc123def» PASSWORD2=«hunter22»'],
  ['user: app, pass: «hunter2», pwd=«$ecret1!», password=«supersecret»'],
  [`a «${keyLine('BEGIN')}\n${BODY}\nQQ==\n${keyLine('END')}» b`],
  [`«${keyLine('BEGIN')}\n${BODY}\n${BODY}»\nwas cut off`],
])('masks %j', marked => {
  expect(redact(marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«[^»]*»/g, '[redacted]'))
})

test.each([
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8 and 123e4567-e89b-42d3-a456-426614174000',
  'src/task-runner-configuration-v2/risk-assessment-2024-final.ts',
  'git@github.com:a/b.git ssh://git@host:22/a http://localhost:3000/@vite/client',
  'max_tokens=4096, token: string, id-token: write, password: string;',
  'const token = await getToken(); password = os.environ["DB_PASSWORD"]; apiKey: config.apiKey',
  'TOKEN=$GITHUB_TOKEN API_KEY=<your key> postgres://app:$PASSWORD@db PRIVATE_KEY=/etc/keys/app.pem',
  'The token is refreshed hourly, and the password is hashed with bcrypt.',
  'Use Bearer authentication; the primary key: user_id; cache key=orders-2024-q1',
  'TOKEN_LIMIT=200000 KEY_FILE=/Users/me/id_ed25519 PWD=/Users/me PASSWORD_MIN_LENGTH=12 secret_name=prod-db-2024',
  'PASS: TestCart2Items, tests pass: 120/120, login(password=password), { token: accessToken }',
  '<key>CFBundleName</key> | token | 4096 | Map<string, Token>(a) gh pr create --body "text" cookie: name=$VALUE',
  'docker run -u 1000:1000 -p8080:80 x; mkdir -p src; tests_pass=true',
])('leaves %j', text => {
  expect(redact(text)).toBe(text)
})

test('is idempotent and gives well-formed text', () => {
  const pieces = [
    'password',
    'TOKEN',
    'api_key',
    '=',
    ': ',
    ' ',
    '"',
    "'",
    '\n',
    '://',
    '@',
    ':',
    'x',
    '\ud83c',
    'Bearer ',
    'a1b2c3d4e5',
    TOKENS[3],
  ]
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map(parts => parts.join(''))
  const property = fc.property(texts, text => {
    const once = redact(text)
    expect([once.isWellFormed(), redact(once)]).toEqual([true, once])
  })
  fc.assert(property, { seed: 1, numRuns: 5000 })
})

test('copes with a run of megabytes after a prefix', () => {
  expect(redact(`sk-${'A'.repeat(20_000_000)}`).slice(0, 10)).toBe('[redacted]')
})

test('a cut never leaves the start of a secret', () => {
  for (let pad = 60; pad < 110; pad++) expect(redactedLine(`${'字'.repeat(pad)}${TOKENS[3]}`, 100)).not.toContain('Zk3')
})

test('no part of a transcript holds a secret', () => {
  const token = TOKENS[3]
  const log = new ClaudeLog()
    .turn(`Deploy with ${token}`, `Used ${token}`)
    .run(`deploy https://app:${BODY}@example.com > ${token}.log`, {
      output: `Exit code 1\nError: bad ${token}`,
      failed: true,
    })
    .run('cat key', { output: `Exit code 2\n${keyLine('BEGIN')}\n${BODY}\n${keyLine('END')}`, failed: true })
    .tool('WebFetch', { url: `https://example.com/?token=${BODY}` })
    .tool('TodoWrite', { todos: [{ content: `Rotate ${token}` }] })
    .tool('AskUserQuestion', { questions: [{ question: token }] }, { toolUseResult: { answers: { [token]: token } } })
    .edit(token)
    .unlinked({ type: 'ai-title', aiTitle: token })
  const transcript = JSON.stringify(read(log))
  expect(transcript).not.toContain('Zk3')
  expect(transcript.match(/\[redacted\]/g).length).toBeGreaterThan(10)
})
