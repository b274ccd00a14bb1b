import { dirname, resolve } from 'node:path'
import type { Rule } from 'eslint'

const IMPORTERS = 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType'

/** The absolute path that `specifier` names in `file`. Undefined for a package. */
export function resolveImport(file: string, specifier: string): string | undefined {
  return specifier.startsWith('.') ? resolve(dirname(file), specifier) : undefined
}

/** A rule that reports the message, if any, that `checkImport` returns for each relative import. */
export function createImportRule(
  checkImport: (file: string, importedFile: string) => string | undefined,
): Rule.RuleModule {
  return {
    create: (context) => ({
      [`:matches(${IMPORTERS}) > .source`]: (node: Rule.Node): void => {
        if (node.type !== 'Literal') return context.report({ node, message: 'Write the module as a string literal.' })
        const importedFile = resolveImport(context.filename, String(node.value))
        const message = importedFile && checkImport(context.filename, importedFile)
        if (message) context.report({ node, message })
      },
    }),
  }
}
