import { createResourceDrafts } from '../../assess/create-drafts.ts'
import type { ResourceDraft } from '../../assess/model.ts'
import { findDraftSchemaProblems } from '../../assess/schema/problems.ts'
import { getSchemaCoverage } from '../../matrix/schema/history.ts'
import { listAllowedRanges } from '../../versions/allowed-ranges.ts'
import {
  ALL_RELEASES_RANGE,
  type ReleaseOrdinal,
  type ReleaseRange,
  UNBOUNDED_ORDINAL,
} from '../../versions/ordinal.ts'
import type { ModuleNode, Root } from '../../workspace/model.ts'
import { listModuleNodes, listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { formatModuleName } from '../../workspace/modules/remote-source.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import { findRemoteModuleAddress, listModuleCaps } from './superseded-findings.ts'

/** A range of azurerm releases on which one version of a module cannot run, whatever its inputs are. */
export interface VersionLimit {
  range: ReleaseRange
  /** A predicate whose subject is the version, such as `allows only azurerm < 4.0`. */
  reason: string
  /** Whether an older version of the module may lack this limit. Otherwise only a newer one may. */
  favorsOlderVersion: boolean
}

/** If a later release accepts the version, it is too new for the releases in `range`. */
function createReleaseLimit(range: ReleaseRange, reason: string): VersionLimit {
  return { range, reason, favorsOlderVersion: range.until < UNBOUNDED_ORDINAL }
}

/** Names the nested module if `node` is in another package than `outermostNode`. */
function describeOwner(node: ModuleNode, outermostNode: ModuleNode): string {
  const { installedFrom } = node.module
  return installedFrom === outermostNode.module.installedFrom ? '' : `calls ${formatModuleName(installedFrom!)}, which `
}

function listSchemaLimits(draft: ResourceDraft, outermostNode: ModuleNode): VersionLimit[] {
  // The patch can edit the user's references to a module's outputs.
  const references = draft.references.filter(
    ({ reference }) => reference.syntax.context.node.module.installedFrom !== undefined,
  )
  const owner = describeOwner(draft.deployedInstances[0]!.instance.node, outermostNode)
  return findDraftSchemaProblems({ ...draft, references })
    .filter(({ entry, isCertain }) => isCertain && entry.class === 'blocks')
    .map(({ entry, range, path }) => {
      // A release newer than the known schemas may define additional names.
      const isUnknownName = entry.id.startsWith('schema/unknown/')
      const until = isUnknownName ? Math.min(range.until, getSchemaCoverage(draft.subject).newest + 1) : range.until
      const name = [draft.subject, path].filter(Boolean).join('.')
      const limit = createReleaseLimit(range, `${owner}is not valid on this release at ${name}`)
      return { ...limit, range: { ...range, until } }
    })
}

export function listRequiredVersionConstraints(node: ModuleNode): string[] {
  return listUniqueModules(node).flatMap(({ requiredVersions }) => requiredVersions.map((pin) => pin.constraint))
}

function listRequiredVersionLimits({ tree }: Root, node: ModuleNode): VersionLimit[] {
  const userConstraints = listModuleNodes(tree).flatMap(({ module }) =>
    module.requiredVersions.flatMap(({ file, constraint }) =>
      module.installedFrom === undefined || module.unitFiles?.has(file) ? constraint : [],
    ),
  )
  const isExcluded = (constraint: string): boolean =>
    catchUserError(() => listAllowedRanges([...userConstraints, constraint]).length) === 0
  return listRequiredVersionConstraints(node)
    .filter(isExcluded)
    .map((constraint) => ({
      range: ALL_RELEASES_RANGE,
      reason: `needs Terraform ${constraint}, which required_version "${userConstraints.join(', ')}" excludes`,
      favorsOlderVersion: true,
    }))
}

/** Lists the limits of the outermost remote `node` of `root` and of the modules that it calls, constraints first. */
export function listVersionLimits(root: Root, node: ModuleNode, current: ReleaseOrdinal): VersionLimit[] {
  const capLimits = listModuleCaps(root)
    .filter(({ address }) => address === node.address)
    .flatMap((cap) =>
      cap.ranges.map((range) =>
        createReleaseLimit(range, `${describeOwner(cap.node, node)}allows only azurerm ${cap.pin.constraint}`),
      ),
    )
  const schemaLimits = createResourceDrafts([{ root, current }])
    .filter((draft) => findRemoteModuleAddress(draft) === node.address)
    .flatMap((draft) => listSchemaLimits(draft, node))
  return [...capLimits, ...schemaLimits, ...listRequiredVersionLimits(root, node)]
}
