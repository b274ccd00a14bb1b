import { writeFileSync } from 'node:fs'
import { Plugin } from '@oclif/core'
import { resolvePackagePath } from '../src/package-files.ts'

// The manifest lets oclif show help and find a command without loading any command.
const plugin = new Plugin({
  root: resolvePackagePath('.'),
  type: 'core',
  ignoreManifest: true,
  errorOnManifestCreate: true,
})
await plugin.load()
writeFileSync(
  process.argv[2] ?? resolvePackagePath('oclif.manifest.json'),
  `${JSON.stringify(plugin.manifest, null, 2)}\n`,
)
