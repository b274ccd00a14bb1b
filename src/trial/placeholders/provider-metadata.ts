import { readFileSync } from 'node:fs'
import { memoizeResult } from '../../memoize.ts'
import { resolvePackagePath } from '../../package-files.ts'

/** The facts about azurerm that trials need beyond its schema. */
interface ProviderMetadata {
  /** Values that azurerm accepts, keyed by a pattern for the argument or variable name. The first match wins. */
  placeholders: Record<string, string>
}

export const loadProviderMetadata = memoizeResult((): ProviderMetadata =>
  JSON.parse(readFileSync(resolvePackagePath('matrices/trial.json'), 'utf8')),
)
