import type { FileLocation } from '../../errors.ts'

export interface CodeScanningRule {
  id: string
  title: string
  help: string
  url?: string
}

/** A message with a location in the repository, for the formats that a code host shows beside the code. */
export interface CodeScanningAlert {
  rule: CodeScanningRule
  level: 'error' | 'warning' | 'note'
  message: string
  /** The file is relative to the repository root. */
  location: FileLocation
  /** A fingerprint that does not depend on line numbers. */
  identity: string
}
