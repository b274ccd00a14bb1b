import { createResourceDrafts } from '../../assess/create-drafts.ts'
import type { RuleMatch } from '../../assess/model.ts'
import { assessReleaseRange } from '../../assess/release-range.ts'
import { listProviderChanges } from '../../diff/providers.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { isSameOrDescendantPath } from '../../matrix/entries/rule-paths.ts'
import { parseInputName } from '../../rewrite/module-inputs/operations.ts'
import { listProviderConflicts } from '../../rewrite/pins/other-providers.ts'
import {
  isDestructiveChange,
  MODULE_CAP_ID,
  MODULE_INTERFACE_ID,
  MODULE_VERSION_ID,
} from '../../verdict/finding-ids.ts'
import { isBlockingGap } from '../../verdict/gap.ts'
import { affectsVerdict } from '../../verdict/impact.ts'
import { formatVersion, isReleaseInRange, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Root } from '../../workspace/model.ts'
import { getMergedBlockText, listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { normalizeProviderSource } from '../../workspace/modules/provider-constraints.ts'
import {
  findModuleNode,
  formatCallLabel,
  getSelectedVersion,
  isAddressInModule,
  listOutermostRemoteNodes,
  locateModuleVersion,
} from '../../workspace/modules/remote-nodes.ts'
import { formatModuleName } from '../../workspace/modules/remote-source.ts'
import { assessInstanceChanges, type EnvironmentInstanceChange } from '../base/change-findings.ts'
import { createProviderGap, diffEnvironments, listCertainAddresses } from '../base/compare-root.ts'
import { listKeptDefaultIds } from '../base/kept-defaults.ts'
import type { BaseComparison } from '../comparison.ts'
import { createFindingsFromRuleMatches } from '../findings/ranged-findings.ts'
import { createGapFinding, createRangedFindings, type RootFinding } from '../findings/root-findings.ts'
import { translateInstalledModules } from '../module-inputs/translate-modules.ts'
import type { EditChoices } from '../options.ts'
import type { Project } from '../project.ts'
import { createUpgradeOptions, getFindingOptions, type RootBaseline } from '../root-assessment.ts'
import type { AppliedMove, MovedRoot } from './apply-moves.ts'
import { listAuthoredMoveFindings } from './authored-moves.ts'
import { findChangedInstance, listBehaviourChangeFindings, withFeedingInputs } from './change-findings.ts'
import { listModuleMoves } from './moved-calls.ts'
import { findRemoteModuleAddress } from './superseded-findings.ts'

export interface MoveAssessmentOptions {
  /** The modules that need a move and have none. Their differences are ignored. */
  pendingAddresses?: string[]
  /** A remark on each move, by address. */
  followUps?: Map<string, string | undefined>
}

const translationsByRoot = new WeakMap<Root, Map<string, Root>>()

function listMoveFindings(
  root: Root,
  { address, selector, isAuthored, changes, manualSteps }: AppliedMove,
  followUp?: string,
): RootFinding[] {
  const node = findModuleNode(root, address)!
  const label = formatCallLabel(node)
  const module = formatModuleName(node.module.installedFrom!)
  const location = locateModuleVersion(root, node)
  const commonFields = { ranges: [], module, location, addresses: address ? [address] : [] }
  const createEdit = (id: string, title: string): RootFinding => ({ ...commonFields, id, title, isEdit: true })
  const moveTitle = `Move ${label} from ${module} ${getSelectedVersion(root, node).selector} to ${selector}`
  return [
    ...(isAuthored ? [] : [{ ...createEdit(MODULE_VERSION_ID, moveTitle), followUp }]),
    ...changes.map((change) => ({
      ...createEdit(MODULE_INTERFACE_ID, `${change.description}, for ${selector} of ${label}`),
      location: change.location ?? location,
    })),
    ...manualSteps.map((step): RootFinding => ({
      ...commonFields,
      id: MODULE_INTERFACE_ID,
      title: step.reason,
      manual: step.nextStep,
      effect: step.isCertain && step.effect === 'invalid' ? 'invalid' : undefined,
      inputs: step.kind === 'removed-output' ? undefined : step.names,
      location: step.location ?? location,
    })),
  ]
}

function hasDeployedResource(root: Root, providerSource: string): boolean {
  return root.environments.some((environment) =>
    listResourceInstances(root, environment).some(({ resource, node, exists }) => {
      const localName = resource.type.split('_')[0]!
      const source = node.module.providerSources.get(localName) ?? `hashicorp/${localName}`
      return exists !== false && normalizeProviderSource(source) === providerSource
    }),
  )
}

function listProviderFindings(root: Root, before: Root, moved: MovedRoot, pendingAddresses: string[]): RootFinding[] {
  if (moved.moves.length === 0) return []
  const location = locateModuleVersion(root, findModuleNode(root, moved.moves[0]!.address)!)
  const settledModules = listOutermostRemoteNodes(moved.root.tree)
    .filter(({ address }) => !pendingAddresses.includes(address))
    .flatMap(listUniqueModules)
  return [
    ...moved.providerMoves.map(({ source, constraint }): RootFinding => {
      const title = `Let init select ${source} ${constraint}, which a new module version needs`
      return { id: MODULE_VERSION_ID, title, ranges: [], isEdit: true, location }
    }),
    ...listProviderConflicts(settledModules).map(({ source, constraints }): RootFinding => ({
      id: MODULE_CAP_ID,
      title: `No release of ${source} meets the constraints of the modules: "${constraints.join('" and "')}"`,
      manual: `Move the other modules to versions that allow the same release of ${source}.`,
      ranges: [],
      effect: 'plan-fails',
      location,
    })),
    ...listProviderChanges(before, moved.root)
      .filter(({ source, changesMajor }) => changesMajor && hasDeployedResource(before, source))
      .map((change) => createGapFinding({ ...createProviderGap(change), location }, [])),
  ]
}

/**
 * Whether `change` is to an argument of a block of the user that a branch has edited. Such a block may be written for
 * another release in each root, so the matrix and the trial assess it instead.
 */
function isInEditedBlock(change: EnvironmentInstanceChange, deployed: Root, root: Root): boolean {
  const [oldInstance, instance] = [deployed, root].map((version) => findChangedInstance(version, change))
  if (!oldInstance || !instance || instance.node.module.installedFrom !== undefined) return false
  return getMergedBlockText(oldInstance.resource) !== getMergedBlockText(instance.resource)
}

/** Whether a match of the matrix already reports the argument that `change` concerns. */
function isReportedByMatrix({ address, path }: EnvironmentInstanceChange, ruleMatches: RuleMatch[]): boolean {
  return ruleMatches.some(
    ({ paths, blockInstances }) =>
      paths.some((matchPath) => isSameOrDescendantPath(path, matchPath)) &&
      blockInstances.some(({ deployedInstance }) => deployedInstance.instance.address === address),
  )
}

function getTranslatedRoot(matrix: Matrix, root: Root, current: ReleaseOrdinal, target: ReleaseOrdinal): Root {
  return translationsByRoot
    .getOrInsert(root, new Map())
    .getOrInsertComputed(`${current} ${target}`, () => translateInstalledModules(matrix, root, current, target))
}

function listNewGapFindings(root: Root, movedRoot: Root): RootFinding[] {
  const oldReasons = new Set(root.gaps.map(({ reason }) => reason))
  return movedRoot.gaps
    .filter((gap) => isBlockingGap(gap) && gap.kind !== 'state-contradicts-values' && !oldReasons.has(gap.reason))
    .map((gap) => createGapFinding(gap, []))
}

/** The findings of the modules that a branch has moved, except those about inputs that `moveFindings` already name. */
function listBranchMoveFindings(
  { root, current }: RootBaseline,
  moved: MovedRoot,
  changes: EnvironmentInstanceChange[],
  moveFindings: RootFinding[],
): RootFinding[] {
  const { deployed = root, addresses = [] } = current.moved?.modules ?? {}
  const manualInputs = moveFindings.flatMap(({ inputs = [] }) => inputs.map(parseInputName))
  return moved.moves
    .filter(({ address }) => addresses.includes(address))
    .flatMap(({ address, authoredInputs }) =>
      listAuthoredMoveFindings({ before: deployed, after: moved.root }, address, changes, authoredInputs),
    )
    .filter(({ id, inputs }) => id !== MODULE_INTERFACE_ID || !inputs!.every((name) => manualInputs.includes(name)))
}

/** On a branch, an update outside the modules that the patch alone moves may be the author's. */
function selectUnrequestedChanges(
  { root, current }: RootBaseline,
  { moves }: MovedRoot,
  changes: EnvironmentInstanceChange[],
): EnvironmentInstanceChange[] {
  const { deployed = root, addresses = [] } = current.moved?.modules ?? {}
  if (deployed === root) return changes
  const patchedMoves = moves.filter(({ address }) => !addresses.includes(address))
  return changes.filter((change) => patchedMoves.some(({ address }) => isAddressInModule(change.address, address)))
}

/**
 * Assesses a generated root as a pull request would be: the matrix on its new module versions for `range`, and the
 * static diff on the last release of `range`.
 */
export function assessModuleMoves(
  project: Project,
  baseline: RootBaseline,
  moved: MovedRoot,
  range: ReleaseRange,
  choices: EditChoices,
  { pendingAddresses = [], followUps }: MoveAssessmentOptions = {},
): BaseComparison {
  const { matrix } = project
  const { root, current } = baseline
  const release = range.until - 1
  const addresses = moved.moves.map(({ address }) => address)
  const upgrade = { ...createUpgradeOptions([baseline], range, choices), isMigrated: true }
  const moduleMatches = createResourceDrafts([{ root: moved.root, current: current.release }])
    .filter((draft) => addresses.some((address) => address === findRemoteModuleAddress(draft)))
    .flatMap((draft) => assessReleaseRange(matrix, draft, upgrade).ruleMatches)

  const { deployed = root } = current.moved?.modules ?? {}
  const before = getTranslatedRoot(matrix, deployed, current.release, release)
  const differences = diffEnvironments(before, moved.root, release)
  const keptIds = listKeptDefaultIds(matrix, moduleMatches, deployed, upgrade, () => differences)
  const ruleMatches = moduleMatches.filter(({ entry }) => !keptIds.has(entry.id))
  const releaseMatches = ruleMatches.filter((match) => affectsVerdict(match) && isReleaseInRange(match.range, release))
  const allChanges = differences.filter(
    (change) =>
      !pendingAddresses.some((address) => isAddressInModule(change.address, address)) &&
      (deployed === root || !isInEditedBlock(change, deployed, moved.root)) &&
      ((change.isCertain && isDestructiveChange(change)) || !isReportedByMatrix(change, releaseMatches)),
  )
  const changes = withFeedingInputs(allChanges, moved.root)
  const { changedScopes, findings: changeFindings } = assessInstanceChanges(changes)
  const moveFindings = moved.moves.flatMap((move) => listMoveFindings(root, move, followUps?.get(move.address)))
  const findings = [
    ...moveFindings,
    ...listProviderFindings(root, deployed, moved, pendingAddresses),
    ...changeFindings,
    ...listBranchMoveFindings(baseline, moved, changes, moveFindings),
    ...listBehaviourChangeFindings(selectUnrequestedChanges(baseline, moved, changes), moved.root),
    ...listNewGapFindings(root, moved.root),
  ]
  const options = getFindingOptions(project, root)
  const keyPrefix = `modules ${formatVersion(release)} `
  return {
    changedScopes,
    findings: [
      ...createRangedFindings(
        findings.map((finding) => ({ ...finding, ranges: [range], isFromChange: deployed === root })),
        options,
        keyPrefix,
      ),
      ...createFindingsFromRuleMatches(ruleMatches, options, keyPrefix),
    ],
    createdAddresses: listCertainAddresses(changes, 'create'),
    destroyedAddresses: listCertainAddresses(changes, 'replace', 'delete'),
    newEnvironments: [],
    moduleMoves: listModuleMoves(deployed, moved.root, root, options.directory),
    notes: [],
  }
}
