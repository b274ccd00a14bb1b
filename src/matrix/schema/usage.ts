import type { Value } from '../../hcl/evaluator/value.ts'
import type { ReleaseRange } from '../../versions/ordinal.ts'
import type { MatrixEntry } from '../entries/model.ts'

/** The arguments and nested blocks of a block, for schema validation. Excludes meta-arguments and `lifecycle`. */
export interface BlockUsage<Location> {
  location: Location
  /** `shape` is that of the value when it is known and not null. `isNull` is for a literal null. */
  arguments: {
    name: string
    location: Location
    shape?: 'primitive' | 'list' | 'object'
    isNull?: boolean
    value?: Value
  }[]
  /** `jsonShape` is set for JSON syntax, in which a static block may also be the value of a nested attribute. */
  blocks: { name: string; isDynamic: boolean; jsonShape?: 'list' | 'object'; usage: BlockUsage<Location> }[]
}

/** A path that an expression references, or that `ignore_changes` lists. */
export interface ReferenceUsage<Location> {
  path: readonly string[]
  /** The indexes of the `path` segments that are followed by an index operator. */
  indexedSegments: readonly number[]
  /** Whether the value is used as a list or a set. */
  needsCollection?: boolean
  location: Location
}

export interface SchemaProblem<Location> {
  /** Derived from the schema history, with an id such as `schema/removed/azurerm_subnet.address_prefix`. */
  entry: MatrixEntry
  /** Dotted; empty for the type itself. */
  path: string
  location: Location
  range: ReleaseRange
  /** False where the change is only known to lie between two releases. */
  isCertain: boolean
  manual?: string
}
