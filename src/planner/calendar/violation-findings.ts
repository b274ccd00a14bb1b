import { assessClusterChange, groupClusterChanges } from '../../assess/calendar/assess-cluster-change.ts'
import { evaluateAttributeChange, type InstanceTransition } from '../../assess/calendar/instance-values.ts'
import type { CalendarViolation } from '../../assess/calendar/model.ts'
import { matchInstances } from '../../diff/match-instances.ts'
import type { IsoDate } from '../../iso-date.ts'
import { groupByKey, removeDuplicates } from '../../lists.ts'
import { findImportBlocks } from '../../rewrite/types/rename-type.ts'
import type { TrialResult } from '../../trial/model.ts'
import { ALL_RELEASES_RANGE, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { listFeedingInputs } from '../../workspace/references/feeding-inputs.ts'
import type { RootFinding } from '../findings/root-findings.ts'
import { hasSensitiveVersion, isCalendarInstance, listUnchangedTransitions, locateArgument } from './instances.ts'

export interface CalendarCheck {
  root: Root
  release: ReleaseOrdinal
  today: IsoDate
}

/** Returns the finding for `violation` in `environment` of `root`, without any version that is sensitive. */
function createViolationFinding(violation: CalendarViolation, root: Root, environment: Environment): RootFinding {
  const { id, address, path, title, manual, effect, isCertain, sources } = violation
  const instance = listResourceInstances(root, environment).find((candidate) => candidate.address === address)
  const isInRemoteModule = instance?.node.module.installedFrom !== undefined
  const redactVersions = (text: string): string =>
    hasSensitiveVersion(root, environment) ? text.replace(/\b1\.\d\d(\.\d+)?\b/g, '(sensitive)') : text
  return {
    ...{ id, sources, addresses: [address], environments: [environment.name] },
    title: redactVersions(title),
    manual: redactVersions(manual),
    ranges: [ALL_RELEASES_RANGE],
    ...(isCertain ? { effect } : { possibleEffect: effect }),
    location: instance && locateArgument(root, instance, path),
    inputs: isInRemoteModule ? listFeedingInputs(instance.node, instance.resource, path.split('.')) : undefined,
    isSettledByLivePlan: id === 'kubernetes-version-unknown',
  }
}

/** Merges the findings that differ only in their environments. */
function mergeViolationFindings(findings: RootFinding[]): RootFinding[] {
  return groupByKey(findings, ({ id, title, addresses, effect }) => JSON.stringify([id, title, addresses, effect])).map(
    (group) => ({
      ...group[0],
      environments: removeDuplicates(group.flatMap(({ environments = [] }) => environments)),
    }),
  )
}

function listFindings(
  transitions: InstanceTransition[],
  environment: Environment,
  check: CalendarCheck,
  deployedRoot?: Root,
): RootFinding[] {
  const { root, release, today } = check
  const context = { root, deployedRoot, release, unknowns: new Map() }
  const uncertainAddresses = transitions.flatMap(({ after }) => (after.exists === true ? [] : after.address))
  return groupClusterChanges(transitions.map((transition) => evaluateAttributeChange(transition, context)))
    .flatMap((change) => assessClusterChange(change, today))
    .map((violation) =>
      uncertainAddresses.includes(violation.address) ? { ...violation, isCertain: false } : violation,
    )
    .map((violation) => createViolationFinding(violation, root, environment))
}

/** Lists the certain violations that applying `check.root` to its state would cause, on any release. */
export function listStateViolationFindings(check: CalendarCheck): RootFinding[] {
  const findings = check.root.environments
    .filter(({ state }) => state)
    .flatMap((environment) => listFindings(listUnchangedTransitions(check.root, environment), environment, check))
  return mergeViolationFindings(findings.filter(({ effect }) => effect))
}

export interface DeployedConfiguration {
  /** It has the edits that the new release needs, and the environments of the changed root in the same order. */
  root: Root
  /** The environments that have nothing deployed. */
  newEnvironments: string[]
  isReplaced(environmentName: string, address: string): boolean
}

function listTransitions(root: Root, index: number, deployed: DeployedConfiguration | undefined): InstanceTransition[] {
  const environment = root.environments[index]!
  const unchanged = listUnchangedTransitions(root, environment)
  if (unchanged.length === 0) return []
  const pairs =
    deployed && !deployed.newEnvironments.includes(environment.name)
      ? matchInstances(
          { root: deployed.root, environment: deployed.root.environments[index]! },
          { root, environment },
          new Set(),
        )
      : unchanged.map(({ after }) => ({ after, before: undefined, state: undefined }))
  return pairs.flatMap(({ before, after, state }): InstanceTransition | [] => {
    if (!after || !isCalendarInstance(after)) return []
    if (before) return { before, after, state, isReplaced: deployed!.isReplaced(environment.name, after.address) }
    // An instance that is imported, or already in state, is new only to the configuration.
    const ownState = unchanged.find((transition) => transition.after.address === after.address)?.state
    const exists = ownState || findImportBlocks(root, getBlockAddress(after.address)).length > 0
    return exists ? { before: after, after, state: ownState } : { after }
  })
}

/** Lists the violations of the change from `deployed` to `check.root`. Without `deployed`, the whole root is new. */
export function listChangeViolationFindings(check: CalendarCheck, deployed?: DeployedConfiguration): RootFinding[] {
  const { root } = check
  const findings = root.environments.flatMap((environment, index) =>
    listFindings(listTransitions(root, index, deployed), environment, check, deployed?.root),
  )
  const pendingFindings =
    deployed && findings.length > 0 ? listStateViolationFindings({ ...check, root: deployed.root }) : []
  return mergeViolationFindings(findings).map((finding) => ({
    ...finding,
    isFromChange: !pendingFindings.some(({ title }) => title === finding.title),
  }))
}

/**
 * Lists the violations in `results`, which has one trial for each environment of `root`. Undefined if a trial was not
 * assessed. As in `listStateViolationFindings`, an uncertain violation counts only for a change under review.
 */
export function listTrialViolationFindings(
  root: Root,
  results: TrialResult[],
  isChangeReviewed: boolean,
): RootFinding[] | undefined {
  if (results.some(({ calendarViolations }) => !calendarViolations)) return undefined
  const findings = results.flatMap(({ calendarViolations }, index) =>
    calendarViolations!
      .filter(({ isCertain }) => isCertain || isChangeReviewed)
      .map((violation) => createViolationFinding(violation, root, root.environments[index]!)),
  )
  return mergeViolationFindings(findings)
}
