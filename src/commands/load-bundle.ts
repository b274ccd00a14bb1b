import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Script } from 'node:vm'

/** A bundle's source is a function expression of this type. It assigns `bundle.exports`. */
type BundleFunction = (bundle: { exports?: unknown }, require: NodeJS.Require, importMeta: { url: string }) => void

const scriptsByFile = new Map<string, Script>()

/** Bytecode is specific to the V8 build. V8 itself rejects a cache that was made with other flags. */
function getCodeCacheFile(file: string): string {
  return `${file}.${process.versions.v8}-${process.arch}.cache`
}

function readCodeCache(file: string): Buffer | undefined {
  try {
    return readFileSync(getCodeCacheFile(file))
  } catch {
    // Another version of Node.js built the package, so V8 compiles the source.
    return undefined
  }
}

/**
 * Evaluates the bundle `file`, with the code cache that the build wrote next to it, and returns its exports. Unlike
 * Node's compile cache, that one has the functions that a run calls, and needs no writable directory.
 */
export function loadBundle(file: string): unknown {
  const script = new Script(readFileSync(file, 'utf8'), { filename: basename(file), cachedData: readCodeCache(file) })
  scriptsByFile.set(file, script)
  const bundle = { exports: undefined }
  const evaluateBundle: BundleFunction = script.runInThisContext()
  evaluateBundle(bundle, createRequire(file), { url: pathToFileURL(file).href })
  return bundle.exports
}

/** Saves the bytecode of every function that has run so far in a loaded bundle. Only the build calls this. */
export function writeCodeCaches(): void {
  for (const [file, script] of scriptsByFile) writeFileSync(getCodeCacheFile(file), script.createCachedData())
}
