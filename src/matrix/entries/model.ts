import type { PrimitiveValue } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import type { CatalogProvider } from '../../providers.ts'
import type { ReleaseOrdinal, ReleaseRange } from '../../versions/ordinal.ts'

// The compiled matrix. docs/matrix-format.md describes the YAML that it comes from, and what each field means.

export const ENTRY_CLASSES = ['blocks', 'blocks-with-state', 'advice'] as const
export type EntryClass = (typeof ENTRY_CLASSES)[number]

export const ENTRY_EFFECTS = [
  'invalid',
  'plan-fails',
  'apply-fails',
  'crash',
  'replace',
  'silent-change',
  'perpetual-diff',
  'wrong-output',
] as const
export type EntryEffect = (typeof ENTRY_EFFECTS)[number]

/** A parsed HCL expression from a matrix entry. The spans in `expression` are offsets into `text`. */
export interface MatrixFormula {
  text: string
  expression: Expression
}

export type JsonLiteral = PrimitiveValue | JsonLiteral[] | { [key: string]: JsonLiteral }

/** One rewrite step of a rule. Paths are dotted, relative to the resource block, and have no indexes. */
export type RuleEdit =
  | { kind: 'move'; from: string; to: string; as?: MatrixFormula; asNullable?: MatrixFormula; reads?: MatrixFormula }
  | { kind: 'map'; path: string; values?: Record<string, string>; spellings?: string[] }
  | { kind: 'default'; path: string; value: JsonLiteral; newDefault?: JsonLiteral; createBlocks?: boolean }
  | {
      kind: 'fromState'
      path: string
      unless?: JsonLiteral[]
      arguments?: string[]
      overwrite?: boolean
      otherwise?: 'review' | 'ignore'
      followUp?: string
      lookup?: string
    }
  | { kind: 'set'; path: string; to: MatrixFormula; ifAbsent?: boolean }
  | { kind: 'remove'; path: string; reads?: MatrixFormula; inline?: boolean; ifEmpty?: boolean }
  | { kind: 'keepIf'; path: string; condition: MatrixFormula }
  | { kind: 'addBlock'; path: string }
  | { kind: 'toBlocks'; from: string; to: string; argument: string }
  | { kind: 'toDynamic'; path: string }
  | { kind: 'toArgument'; path: string; to?: string }
  | { kind: 'ignore'; path: string; why: string; ifAbsent?: boolean; followUp?: string; lookup?: string }
  | { kind: 'reads'; path: string; to?: string; as?: MatrixFormula; ifEdited?: boolean; except?: string[] }
  | { kind: 'nowObject'; path: string }
  | { kind: 'nowSet'; path: string }
  | { kind: 'nowSensitive'; path: string }

export type RuleEditOfKind<Kind extends RuleEdit['kind']> = Extract<RuleEdit, { kind: Kind }>

export interface MatrixEntry {
  id: string
  aliases: string[]
  title: string
  kind: 'fault' | 'change'
  class: EntryClass
  effect: EntryEffect
  detail?: string
  workaround?: string
  followUp?: string
  isInferred: boolean
  isOffered: boolean
  /** The type that the entry migrates its subject to. */
  successorType?: string
  errors: string[]
  sources: string[]
  /** Each subject and range that its rules cover. */
  affects: { subject: string; introduced: string; fixed?: string }[]
}

/** The type that manages the same Azure object as a removed type. */
export interface TypeSuccessor {
  to: string
  /** The first release on which the edited block is valid. */
  since: ReleaseOrdinal
  /** The import id, in terms of the old type's arguments. Undefined if only state has it. */
  id?: MatrixFormula
  /** Whether the plan that imports the resource may update it even if it sets no secret. */
  updatesOnImport?: boolean
}

/** An entry, or one of its variants, for one subject. */
export interface MatrixRule {
  entry: MatrixEntry
  subject: string
  range: ReleaseRange
  /** The rule applies only when the current release meets this constraint. */
  from?: string
  each?: string
  when?: MatrixFormula
  edits: RuleEdit[]
  editIf?: MatrixFormula
  manual?: string
  /** If set, `edits` turn the block into one of this type, and the planner migrates it. */
  successor?: TypeSuccessor
}

export interface Waiver {
  id: string
  reason: string
  root?: string
  address?: string
}

/** The catalog of one provider. */
export interface Matrix {
  provider: CatalogProvider
  /** Returns the catalog of `provider`, with the same team files. */
  getProviderMatrix(provider: CatalogProvider): Matrix
  /** The date of the last update of the built-in matrix, as YYYY-MM-DD. */
  date: string
  /** Every release of `provider`, oldest first. */
  releases: { version: string; date: string }[]
  /** The oldest release that entries and schemas cover. */
  oldestCoveredVersion: string
  listEntries(): MatrixEntry[]
  /**
   * Returns the YAML-defined rules for `subject`, sorted by `range.from`, then changes before faults, then source
   * order.
   */
  getRules(subject: string): MatrixRule[]
  /** Returns rules for the schema changes of `subject` that `getRules` does not cover. Needs `loadHclParser()`. */
  listDerivedRules(subject: string): MatrixRule[]
  waivers: Waiver[]
  /** Warnings about names in a team's entries that could not be validated. */
  notes: string[]
}
