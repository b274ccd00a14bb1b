import { existsSync, readFileSync } from 'node:fs'
import typescript from 'typescript'
import { createImportRule, resolveImport } from './import-rule.ts'

const importsByFile = new Map<string, string[]>()

function listImports(file: string): string[] {
  return importsByFile.getOrInsertComputed(file, () => {
    if (!existsSync(file)) return []
    const { importedFiles } = typescript.preProcessFile(readFileSync(file, 'utf8'))
    return importedFiles.flatMap(({ fileName }) => resolveImport(file, fileName) ?? [])
  })
}

/** Whether a chain of imports leads from `firstFile` to `lastFile`. Type imports and dynamic imports count. */
function hasImportChain(firstFile: string, lastFile: string): boolean {
  const reachedFiles = new Set([firstFile])
  for (const file of reachedFiles) for (const imported of listImports(file)) reachedFiles.add(imported)
  return reachedFiles.has(lastFile)
}

export const noImportCycle = createImportRule((file, importedFile) =>
  hasImportChain(importedFile, file) ? 'This module imports this file, directly or through others.' : undefined,
)
