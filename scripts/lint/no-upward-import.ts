import { relative, sep } from 'node:path'
import { resolvePackagePath } from '../../src/package-files.ts'
import { createImportRule } from './import-rule.ts'

/** A directory of `src/` may import only from those after it. The files at the top of `src/` come last. */
const LAYERS = [
  'commands',
  'ui',
  'report',
  'planner',
  'trial',
  'assess',
  'diff',
  'rewrite',
  'matrix',
  'workspace',
  'verdict',
  'hcl',
  'versions',
]

function getLayerIndex(file: string): number {
  const index = LAYERS.indexOf(relative(resolvePackagePath('src'), file).split(sep)[0]!)
  return index < 0 ? LAYERS.length : index
}

export const noUpwardImport = createImportRule((file, importedFile) => {
  const importedIndex = getLayerIndex(importedFile)
  return importedIndex < getLayerIndex(file)
    ? `${LAYERS[importedIndex]}/ is a higher layer than this file's.`
    : undefined
})
