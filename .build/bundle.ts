import { mkdir, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { type BuildOptions, type BuildResult, build, transform } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }

export const ROOT = join(import.meta.dirname, '..')
export const DIST = join(ROOT, 'dist')

const CHUNK_IMPORT = /import\{([^}]+)\}from"\.\/(chunk-\w+\.cjs)"/g

/** Every source file that went into a bundle, for the licence notices. */
export const bundledFiles = new Set<string>()

/** Node bundles sit in `dist/<part>/`, as deep as `shared/base/`, so both find the package root alike. */
export const FOR_NODE = {
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: Object.keys(manifest.dependencies),
} satisfies BuildOptions

export async function bundle(options: BuildOptions): Promise<BuildResult> {
  const result = await build({
    absWorkingDir: ROOT,
    bundle: true,
    minifySyntax: true,
    minifyWhitespace: true,
    legalComments: 'none',
    logLevel: 'warning',
    ...options,
    metafile: true,
  })
  for (const file of Object.keys(result.metafile.inputs)) bundledFiles.add(file)
  return result
}

/**
 * Builds `dist/<part>/<entry>.cjs`, where each `import()` loads its own chunk on first use.
 * CommonJS starts faster than ESM, but esbuild splits only ESM, so the chunks are converted afterwards.
 */
export async function bundleProgram(
  part: string,
  entryPoints: Record<string, string>,
  options: BuildOptions = {},
): Promise<void> {
  const outdir = join(DIST, part)
  const { outputFiles = [], metafile } = await bundle({
    ...FOR_NODE,
    entryPoints,
    outdir,
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.cjs' },
    write: false,
    ...options,
  })
  const ownChunks = Object.entries(metafile?.outputs ?? {})
    .filter(([, { inputs }]) => !Object.keys(inputs).some(input => input.includes('node_modules')))
    .map(([path]) => basename(path))
  await mkdir(outdir, { recursive: true })
  for (const { path, text } of outputFiles) {
    const { code } = await transform(withBoundImports(text, ownChunks), {
      format: 'cjs',
      platform: 'node',
      minifyWhitespace: true,
      // The source is made of modules, which are always strict.
      tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
      supported: { 'dynamic-import': false },
      define: { 'import.meta.dirname': '__dirname' },
    })
    await writeFile(path, code, { mode: code.startsWith('#!') ? 0o755 : 0o644 })
  }
}

/**
 * In CommonJS, each use of an import goes through two getters, which slows hot loops. What comes from a chunk of the
 * project's own code is bound once instead. That is sound because the linter lets it reassign no export.
 */
function withBoundImports(chunk: string, ownChunks: string[]): string {
  return chunk.replace(CHUNK_IMPORT, (whole, names: string, file: string) =>
    ownChunks.includes(file) ? `const{${names.replaceAll(' as ', ':')}}=require("./${file}")` : whole,
  )
}

/** As `bundleProgram`, but each entry starts through the launcher, which keeps its compiled code between runs. */
export async function bundleCachedProgram(
  part: string,
  entryPoints: Record<string, string>,
  options: BuildOptions = {},
): Promise<void> {
  const mains = Object.entries(entryPoints).map(([name, source]) => [`${name}-main`, source])
  await bundleProgram(part, Object.fromEntries(mains), options)
  for (const name of Object.keys(entryPoints)) {
    await bundle({
      ...FOR_NODE,
      entryPoints: ['.build/launcher.ts'],
      outfile: join(DIST, part, `${name}.cjs`),
      format: 'cjs',
      define: { 'import.meta.dirname': '__dirname', PROGRAM: JSON.stringify(name) },
    })
  }
}
