import { bundle, bundleCachedProgram, bundleProgram } from '../../.build/bundle.ts'
import { copyMarketplace } from '../../.build/marketplace.ts'

await bundleCachedProgram('claude-code', {
  bridge: 'plugin/claude-code/bridge.ts',
  'command-hook': 'plugin/claude-code/command-hook.ts',
})
// It is too small to gain from a cache, and runs before every prompt.
await bundleProgram('claude-code', { 'prompt-hook': 'plugin/claude-code/prompt-hook.ts' })
await copyMarketplace('claude-code')
await bundle({
  entryPoints: ['plugin/claude-code/mod/mod.ts'],
  outfile: 'dist/claude-code/marketplace/offshoot/hooks/mod.js',
  format: 'esm',
  // The host checks the source as written, and a cautious user may read it.
  minifySyntax: false,
  minifyWhitespace: false,
})
