import { isBuiltin } from 'node:module'
import type { Plugin } from 'esbuild'

/** Renders a module that exports each of `names` from the value of `expression`. Unused ones are never read. */
function renderExportModule(expression: string, names: string[]): string {
  return [
    `const source = ${expression}, getExport = (name) => source[name]`,
    ...names.map((name) => `const $${name} = /* @__PURE__ */ getExport('${name}'); export { $${name} as ${name} }`),
    ...(names.includes('default') ? [] : ['export default source']),
  ].join('\n')
}

/** Loads each of Node's modules when its first importer is evaluated. A bundle cannot have `import` statements. */
export const builtinModulePlugin: Plugin = {
  name: 'builtin-module',
  setup(builder) {
    const namespace = 'builtin'
    // `import()` becomes `require` by itself. Here it would read every export, and some of those load more modules.
    builder.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) =>
      isBuiltin(path) && kind === 'import-statement'
        ? { path: path.replace(/^(node:)?/, 'node:'), namespace }
        : undefined,
    )
    builder.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: renderExportModule(`require('${path}')`, Object.keys(process.getBuiltinModule(path)!)),
    }))
  },
}

/** Redirects our imports of each key of `expressionsBySpecifier` to the value of its expression. */
export function createLibraryPlugin(expressionsBySpecifier: Map<string, string>): Plugin {
  return {
    name: 'library',
    setup(builder) {
      const namespace = 'library'
      builder.onResolve({ filter: /\.cjs$/, namespace }, ({ path }) => ({ path, external: true }))
      builder.onResolve({ filter: /^\w/ }, ({ path, importer }) =>
        // Another library may depend on a different version.
        expressionsBySpecifier.has(path) && !importer.includes('node_modules') ? { path, namespace } : undefined,
      )
      builder.onLoad({ filter: /./, namespace }, async ({ path }) => {
        // eslint-disable-next-line project/no-import-cycle -- `path` names a library.
        const names = Object.keys(await import(path)).filter((name) => /^\w+$/.test(name))
        return { contents: renderExportModule(expressionsBySpecifier.get(path)!, names) }
      })
    },
  }
}

/** ink imports its debugger statically, in a module that only its own development loads. */
export const omitDevtoolsPlugin: Plugin = {
  name: 'omit-devtools',
  setup(builder) {
    const namespace = 'omitted'
    builder.onResolve({ filter: /^react-devtools-core$/ }, ({ path }) => ({ path, namespace }))
    builder.onLoad({ filter: /./, namespace }, () => ({ contents: 'export default {}' }))
  },
}

/**
 * Defers string-width until a text is not printable ASCII, whose width is its length. Evaluating that library builds
 * the Unicode set of all emoji, which takes a tenth of a short run.
 */
export const lazyStringWidthPlugin: Plugin = {
  name: 'lazy-string-width',
  setup(builder) {
    const namespace = 'lazy-string-width'
    builder.onResolve({ filter: /^string-width$/ }, ({ path, kind, resolveDir }) =>
      kind === 'import-statement' ? { path, namespace, pluginData: resolveDir } : undefined,
    )
    builder.onLoad({ filter: /./, namespace }, ({ pluginData }) => ({
      resolveDir: pluginData,
      contents: `export default (text, options) =>
        /^[ -~]*$/.test(text) ? text.length : require('string-width').default(text, options)`,
    }))
  },
}
