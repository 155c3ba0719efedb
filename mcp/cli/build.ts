import { sep } from 'node:path'
import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js'
import type { Plugin } from 'esbuild'
import { bundleCachedProgram } from '../../.build/bundle.ts'
import { listingOf } from '../../shared/tools/schema.ts'
import { TOOLS } from '../../shared/tools/table.ts'
import { BACKEND_TOOLS } from '../backends/tools.ts'

/** What libraries import for features that Offshoot never uses, and that would slow its start. */
const UNUSED_IMPORTS: Record<string, RegExp> = {
  '@modelcontextprotocol': /^(ajv|ajv-formats|zod\/v3|zod-to-json-schema)$/,
  commander: /^node:child_process$/,
}

const withoutUnusedImports: Plugin = {
  name: 'without-unused-imports',
  setup(build) {
    for (const [library, filter] of Object.entries(UNUSED_IMPORTS)) {
      build.onResolve({ filter }, ({ path, importer }) =>
        importer.includes(`node_modules${sep}${library}${sep}`) ? { path, namespace: 'unused' } : undefined,
      )
    }
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }))
  },
}

await bundleCachedProgram(
  'command',
  { offshoot: 'mcp/cli/main.ts' },
  {
    plugins: [withoutUnusedImports],
    // The server greets a host and lists the tools without loading the SDK or any tool.
    // Both are strings, since esbuild would set up an array again in every module.
    define: {
      PROTOCOL_VERSIONS_JSON: JSON.stringify(JSON.stringify(SUPPORTED_PROTOCOL_VERSIONS)),
      TOOL_LISTINGS_JSON: JSON.stringify(JSON.stringify([...TOOLS, ...BACKEND_TOOLS].map(listingOf))),
    },
  },
)
