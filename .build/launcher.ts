#!/usr/bin/env node
// Starts a program with V8's compiled code from its last run, because compiling is most of a short run's time.
// Node has such a cache itself from version 22 on, but not in 20.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'

/** The program's name, from the build. */
declare const PROGRAM: string

interface Chunk {
  module: { exports: unknown }
  script: Script
  cachePath: string
  isCached: boolean
}

const folder = import.meta.dirname
// Each command runs other functions, and V8 saves only those that ran.
const [, command = 'default'] = /^([a-z]+)$/.exec(process.argv[2] ?? '') ?? []
const cacheFolder = join(folder, '../cache', `${process.versions.v8}-${process.arch}`, PROGRAM, command)
const chunks = new Map<string, Chunk>()

function load(request: string): unknown {
  if (!request.startsWith('./')) return require(request)
  const known = chunks.get(request)
  if (known) return known.module.exports

  const filename = join(folder, request)
  const cachePath = join(cacheFolder, `${request}.bin`)
  const cachedData = bestEffort(() => readFileSync(cachePath))
  const source = `(function (module, exports, require, __dirname, __filename) {${readFileSync(filename, 'utf8')}\n})`
  const script = new Script(source, { filename, cachedData })
  const module = { exports: {} }
  chunks.set(request, { module, script, cachePath, isCached: script.cachedDataRejected === false })
  script.runInThisContext()(module, module.exports, load, folder, filename)
  return module.exports
}

function saveCompiledCode(exitCode: number): void {
  if (exitCode !== 0 || process.argv.includes('--help')) return
  for (const { script, cachePath, isCached } of chunks.values()) {
    if (isCached) continue
    mkdirSync(dirname(cachePath), { recursive: true })
    writeFileSync(`${cachePath}.${process.pid}`, script.createCachedData())
    renameSync(`${cachePath}.${process.pid}`, cachePath)
  }
}

function bestEffort<Result>(action: () => Result): Result | undefined {
  try {
    return action()
  } catch {
    // There is no cache yet, or the package is read-only. That costs only time.
    return undefined
  }
}

process.once('exit', code => bestEffort(() => saveCompiledCode(code)))
load(`./${PROGRAM}-main.cjs`)
