import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { join } from 'node:path'
import { DSH_BIN, dshEnvironment } from './command.ts'

/** Starts `dsh web`. The page's storage belongs to its port, so a restart passes the earlier one. */
export async function startServer(scratch, modelUrl, port = 0) {
  const env = { ...dshEnvironment(scratch), DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: modelUrl }
  const child = spawn(join(DSH_BIN, 'dsh'), ['web', '--port', String(port), '--no-open'], { cwd: scratch.HOME, env })
  const exited = once(child, 'exit')
  let output = ''
  const url = await new Promise((resolve, reject) => {
    const read = data => {
      output += data
      const address = /dsh web: (http:\S+)\s/.exec(output)?.[1]
      if (address) resolve(new URL(address))
    }
    child.stdout.on('data', read)
    child.stderr.on('data', read)
    exited.then(() => reject(new Error(`DSH exited:\n${output}`)))
  })

  return {
    url,
    pid: child.pid,
    output: () => output,
    /** Calls DSH's own API, as its page does. */
    async api(method, payload = {}) {
      const response = await fetch(new URL(`/api/${method}`, url), {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
      })
      const { result } = await response.json()
      if (!result.ok) throw new Error(`${method}: ${result.error.message}`)
      return result.value
    },
    async stop() {
      child.kill()
      await exited
    },
  }
}
