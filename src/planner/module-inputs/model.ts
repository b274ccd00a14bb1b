import type { FileLocation } from '../../errors.ts'
import type { FileEdit } from '../../rewrite/file-edit.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'

/** One root that contains the module call, with the old and with the new module version. */
export interface ModuleCallUpgrade {
  /** The deployed root. Its environments and states are used. */
  before: Root
  /** The user's files, unedited. It is `before`, unless a branch has moved the call and may have edited its inputs. */
  workingRoot: Root
  /** `workingRoot` with the new version. `Workspace.reload` must keep that version. */
  after: Root
  /** `ModuleNode.address` of the call in both roots. Empty for the source of a Terragrunt unit. */
  address: string
  /** The azurerm release that `before` is deployed with. */
  current: ReleaseOrdinal
}

/** What a part of the edits does. */
export interface ModuleCallChange {
  kind: 'move-input' | 'set-input' | 'remove-input' | 'rename-output' | 'mark-output' | 'move-resource'
  /** One sentence without a full stop, such as `Rename agents_size to system_pool_sku`. It contains no secret. */
  description: string
  /** In the user's files. */
  location?: FileLocation
}

/** An input or output that no edit carries over. Other differences are left to the static diff of the edited root. */
export interface ModuleManualStep {
  kind: 'removed-input' | 'required-input' | 'rejected-input' | 'removed-output'
  /** The paths of the inputs, such as `pools[*].size`, or the name of the output. */
  names: string[]
  /** `invalid`: Terraform refuses the edited root. `replace` includes deletions and node pool rotations. */
  effect: 'invalid' | 'replace' | 'silent-change'
  /** False if the difference depends on a value that is unknown. */
  isCertain: boolean
  /** One sentence that names the call and `names`. */
  reason: string
  nextStep: string
  /** In the user's files. */
  location?: FileLocation
}

export interface ModuleCallMigration {
  /** Their offsets refer to the files of `ModuleCallUpgrade.after`. Apply them with `WorkspaceOverlay.apply`. */
  edits: FileEdit[]
  changes: ModuleCallChange[]
  manualSteps: ModuleManualStep[]
  /** The inputs that the author of a branch has changed, under their names before and after `edits`. */
  authoredInputs?: string[]
}
