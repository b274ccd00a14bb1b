import type { ReleaseRange } from '../../versions/ordinal.ts'
import type { ModuleVersion } from '../../workspace/modules/remote-source.ts'
import type { BaseComparison } from '../comparison.ts'

/** A new version for the registry or git module at `address`. */
export interface ModuleMove extends ModuleVersion {
  /** `ModuleNode.address`: empty for the source of a Terragrunt unit. */
  address: string
  /** True if the working tree already selects this version, which a branch has moved it to. */
  isAuthored?: boolean
  /** True if this version has no blocking finding, and an older one may be selected if its trial fails. */
  hasOlderAlternative?: boolean
  /** True if the call's inputs, outputs and addresses must not be edited. */
  skipsEdits?: boolean
}

/** What the registry and git modules of one root need on the azurerm releases in `range`. */
export interface ModuleUpgrade {
  range: ReleaseRange
  moves: ModuleMove[]
  /** The modules whose findings in the unedited root do not apply: those that move, and those that block `range`. */
  supersededAddresses: string[]
  /** True if a module has no usable version. `init` or `plan` would fail, so nothing is tried or patched. */
  isBlocked: boolean
  /** The findings of the moves and of the blocking modules, with the differences that the moves cause. */
  comparison: BaseComparison
}
