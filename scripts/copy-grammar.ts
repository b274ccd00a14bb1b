import { copyFileSync, mkdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'

const WASM_FILES = [
  'web-tree-sitter/web-tree-sitter.wasm',
  '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm',
]

/** Copies the tree-sitter runtime and the HCL grammar to `distDirectory`, where the parser loads them from. */
export function copyGrammar(distDirectory: string): void {
  const { resolve } = createRequire(import.meta.url)
  mkdirSync(distDirectory, { recursive: true })
  for (const file of WASM_FILES) copyFileSync(resolve(file), join(distDirectory, basename(file)))
}
