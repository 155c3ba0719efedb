import { join } from 'node:path'
import { bundle, DIST, FOR_NODE } from '../../.build/bundle.ts'
import manifest from '../../package.json' with { type: 'json' }
import { listingOf } from '../../shared/tools/schema.ts'
import { MODEL_TOOLS } from './host/model-tools.ts'

const outdir = join(DIST, 'dsh')

/** Bundled CommonJS libraries call `require`, which an ES module lacks. */
const REQUIRE = `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`

await Promise.all([
  bundle({
    ...FOR_NODE,
    entryPoints: { host: 'plugin/dsh/host/plugin.ts' },
    outdir,
    format: 'esm',
    splitting: true,
    banner: { js: REQUIRE },
    define: { DSH_TOOL_LISTINGS_JSON: JSON.stringify(JSON.stringify(MODEL_TOOLS.map(listingOf))) },
  }),
  bundle({
    entryPoints: { client: 'plugin/dsh/client/plugin.ts' },
    outdir,
    format: 'cjs',
    target: 'es2022',
    external: ['react', 'react/jsx-runtime'],
    // The page's module loader takes a factory, and hands it the page's own React.
    banner: { js: `window.__ModuleLoader__.load({ id: '${manifest.name}', factory: require => { const module = {};` },
    footer: { js: 'return module.exports } })' },
  }),
])
