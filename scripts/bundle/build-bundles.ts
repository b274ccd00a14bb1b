import { hash } from 'node:crypto'
import { build, type BuildOptions, type Plugin } from 'esbuild'
import { LAZY_LIBRARIES } from '../../src/hcl/library.ts'
import { resolvePackagePath } from '../../src/package-files.ts'
import { builtinModulePlugin, createLibraryPlugin, lazyStringWidthPlugin, omitDevtoolsPlugin } from './plugins.ts'

/** Large libraries that most runs do not use. Each is a bundle of its own, so that those runs do not read it. */
const SEPARATE_LIBRARIES = [...LAZY_LIBRARIES, 'execa', 'listr2', 'zod']

/** These share one React. ink has top-level `await`, so their bundle exports a promise of the list. */
const INK_MODULES = ['ink', 'react', 'react/jsx-runtime']

export interface BuildOutput {
  /** By file name in `dist/`. */
  contentsByName: Record<string, string>
  inputFiles: string[]
}

async function runEsbuild(options: BuildOptions): Promise<{ text: string; inputFiles: string[] }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: resolvePackagePath('.'),
    bundle: true,
    platform: 'node',
    target: 'node26',
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    ...options,
    metafile: true,
    write: false,
  })
  return { text: outputFiles[0]!.text, inputFiles: Object.keys(metafile.inputs) }
}

/**
 * Builds a bundle for `loadBundle`, and `NAME.cjs`, which loads it. esbuild evaluates a module that only `import()`
 * reaches on that call.
 */
async function buildBundle(name: string, entrySource: string, plugins: Plugin[] = []): Promise<BuildOutput> {
  const { text, inputFiles } = await runEsbuild({
    stdin: { contents: entrySource, resolveDir: resolvePackagePath('.') },
    // The only format that allows top-level `await` in the modules.
    format: 'esm',
    supported: { 'dynamic-import': false },
    banner: { js: "(function (bundle, require, importMeta) { 'use strict';" },
    footer: { js: '})' },
    define: { 'process.env.NODE_ENV': '"production"', 'import.meta': 'importMeta' },
    // ink and oclif load these only for their own development.
    external: ['ws', 'typescript', 'ts-node', 'tsx'],
    // The default UMD build of jsonc-parser has imports that a bundler cannot resolve.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    plugins: [builtinModulePlugin, lazyStringWidthPlugin, omitDevtoolsPlugin, ...plugins],
  })
  // V8 checks only the length of the source against a code cache, so the name must change with the contents.
  const bundleName = `${name}-${hash('sha256', text).slice(0, 12)}.js`
  const loaderSource = `module.exports = require('./load-bundle.cjs').loadBundle(require('node:path').join(__dirname, '${bundleName}'))\n`
  return { contentsByName: { [bundleName]: text, [`${name}.cjs`]: loaderSource }, inputFiles }
}

function renderReexport(specifier: string): string {
  return `import * as exports from '${specifier}'; bundle.exports = exports`
}

async function buildBundleLoader(): Promise<BuildOutput> {
  const { text, inputFiles } = await runEsbuild({ entryPoints: ['src/commands/load-bundle.ts'], format: 'cjs' })
  return { contentsByName: { 'load-bundle.cjs': text }, inputFiles }
}

/** Libraries are bundled too, since resolving and reading their hundreds of files would dominate a short run. */
export function buildBundles(): Promise<BuildOutput[]> {
  const libraryPlugin = createLibraryPlugin(
    new Map([
      ...SEPARATE_LIBRARIES.map((name) => [name, `require('./${name}.cjs')`] as const),
      ...INK_MODULES.map((name, index) => [name, `(await require('./ink.cjs'))[${index}]`] as const),
    ]),
  )
  return Promise.all([
    buildBundleLoader(),
    buildBundle('main', renderReexport('./src/commands/main.ts'), [libraryPlugin]),
    buildBundle('ink', `bundle.exports = Promise.all([${INK_MODULES.map((name) => `import('${name}')`)}])`),
    ...SEPARATE_LIBRARIES.map((name) => buildBundle(name, renderReexport(name))),
  ])
}
