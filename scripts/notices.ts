import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { resolvePackagePath } from '../src/package-files.ts'

const GRAMMAR_PACKAGE = 'node_modules/@tree-sitter-grammars/tree-sitter-hcl'

function readPackageNotice(directory: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'))
  const licenseTexts = readdirSync(directory)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(directory, file), 'utf8').trim())
  return [`${name} ${version} (${license})`, ...licenseTexts].join('\n\n')
}

/** Renders the licence of every package that contains one of the bundle's `inputFiles`. */
export function renderLicenseNotices(inputFiles: string[]): string {
  const packages = inputFiles.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [])
  const notices = new Set([...new Set([GRAMMAR_PACKAGE, ...packages])].map(resolvePackagePath).map(readPackageNotice))
  return (
    ['aks-upgrade includes the following software.', ...[...notices].sort()].join(`\n\n${'-'.repeat(80)}\n\n`) + '\n'
  )
}
