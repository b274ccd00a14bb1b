import { basename, relative, resolve } from 'node:path'
import { listBackendChanges } from '../../diff/backends.ts'
import { listNewConfigurationErrors } from '../../diff/errors/new-errors.ts'
import type { InstanceChange } from '../../diff/instance-change.ts'
import { type CompanionReleases, diffWithDeferredReads } from '../../diff/instances.ts'
import { listProviderChanges, type ProviderChange } from '../../diff/providers.ts'
import type { FileLocation } from '../../errors.ts'
import type { IsoDate } from '../../iso-date.ts'
import { removeDuplicates } from '../../lists.ts'
import { isOfficialSource } from '../../providers.ts'
import { isDestructiveChange } from '../../verdict/finding-ids.ts'
import type { Gap } from '../../verdict/gap.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import { ALL_RELEASES_RANGE, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import { listChangeViolationFindings } from '../calendar/violation-findings.ts'
import type { BaseComparison } from '../comparison.ts'
import type { FindingOptions } from '../findings/ranged-findings.ts'
import { createGapFinding, createRangedFindings } from '../findings/root-findings.ts'
import { listAuthoredMoveFindings } from '../modules/authored-moves.ts'
import { withFeedingInputs } from '../modules/change-findings.ts'
import { listModuleMoves } from '../modules/moved-calls.ts'
import { assessInstanceChanges, type EnvironmentInstanceChange } from './change-findings.ts'
import { type CompanionAssessment, describeCompanionMove, listTypeMoveFindings } from './companion-findings.ts'
import { createErrorFindings } from './error-findings.ts'

/** A root at the ref and in the working tree, each with the same environments. */
export interface RootChange {
  before: Root
  /** `before` with the edits that `release` needs. */
  edited: Root
  after: Root
  release: ReleaseOrdinal
  today: IsoDate
  companions?: CompanionAssessment[]
  /** Returns `edited` with the edits that the newest releases of `companions` need, if there are any. */
  applyCompanionEdits?(): Root | undefined
  /** The instances for which the matrix already reports a missing edit. */
  reportedAddresses: ReadonlySet<string>
  /** Names the environments with nothing deployed, given the number of changes to each one's existing instances. */
  listNewEnvironments(countChanges: (environmentName: string) => number): string[]
}

export function diffEnvironments(
  before: Root,
  after: Root,
  release: ReleaseOrdinal,
  companionReleases?: CompanionReleases,
): EnvironmentInstanceChange[] {
  // A deletion is located in `before`, which may be in a temporary checkout.
  const locateInWorkingTree = ({ isInOldRoot, location }: InstanceChange): FileLocation | undefined =>
    location && isInOldRoot
      ? { ...location, file: resolve(after.directory, relative(before.directory, location.file)) }
      : location
  return after.environments.flatMap((environment, index) =>
    diffWithDeferredReads(
      { root: before, environment: before.environments[index]! },
      { root: after, environment },
      release,
      companionReleases,
    ).map((change) => ({
      ...change,
      location: locateInWorkingTree(change),
      environment: environment.name,
      hasState: environment.state !== undefined,
    })),
  )
}

function getChangeKey({ environment, address, path }: EnvironmentInstanceChange): string {
  return JSON.stringify([environment, address, path])
}

/** Omits the differences that are edits for a companion provider. They keep behaviour, even before its pin moves. */
function diffEditedRoot({
  edited,
  after,
  release,
  companions = [],
  applyCompanionEdits,
}: RootChange): EnvironmentInstanceChange[] {
  const companionReleases = new Map(companions.map((companion) => [companion.provider, companion.release]))
  const changes = diffEnvironments(edited, after, release, companionReleases)
  const companionEdited = changes.some(isDestructiveChange) ? applyCompanionEdits?.() : undefined
  if (!companionEdited) return changes
  const remainingChanges = Map.groupBy(
    diffEnvironments(companionEdited, after, release, companionReleases),
    getChangeKey,
  )
  return changes.flatMap((change) => {
    const remaining = remainingChanges.get(getChangeKey(change))?.find(({ action }) => action === change.action)
    if (!remaining) return remainingChanges.has(getChangeKey(change)) ? change : []
    return remaining.requiredEvidence === 'static-diff' ? remaining : change
  })
}

/** Diffs `edited` rather than `before`, so that an argument which `release` renames has one name in both trees. */
function listChanges(rootChange: RootChange): EnvironmentInstanceChange[] {
  const { before, after, release, reportedAddresses } = rootChange
  const changes = diffEditedRoot(rootChange)
  if (!changes.some(({ address }) => reportedAddresses.has(address))) return changes
  const authoredKeys = new Set(diffEnvironments(before, after, release).map(getChangeKey))
  return changes.filter((change) => !reportedAddresses.has(change.address) || authoredKeys.has(getChangeKey(change)))
}

export function createProviderGap(change: ProviderChange): Gap {
  return {
    kind: 'uncatalogued-provider',
    scope: { kind: 'provider', name: change.source },
    reason: `The provider ${change.source} moves from ${change.before} to ${change.after}, and nothing is known of that major.`,
    nextStep: "Follow the provider's upgrade guide and review a terraform plan, then waive uncatalogued-provider.",
    location: change.location,
  }
}

function listBackendGaps({ before, after }: RootChange): Gap[] {
  const names = listBackendChanges(before, after)
  if (names.length === 0) return []
  const reason = `The backend's ${names.join(' and ')} changes, so the root may no longer find its state.`
  const nextStep = 'Migrate the state with terraform init -migrate-state, then waive unjudged-change for the root.'
  return [{ kind: 'unjudged-change', scope: ROOT_SCOPE, reason, nextStep }]
}

/** The instances to which the static diff alone shows that one of `actions` applies. */
export function listCertainAddresses(
  changes: EnvironmentInstanceChange[],
  ...actions: EnvironmentInstanceChange['action'][]
): string[] {
  return removeDuplicates(
    changes
      .filter(({ requiredEvidence, action }) => requiredEvidence === 'static-diff' && actions.includes(action))
      .map(({ address }) => address),
  )
}

function indexCertainReplacements(
  changes: EnvironmentInstanceChange[],
): (environment: string, address: string) => boolean {
  const changesByEnvironment = Map.groupBy(changes, ({ environment }) => environment)
  const addressesByEnvironment = new Map(
    changesByEnvironment.entries().map(([name, group]) => [name, new Set(listCertainAddresses(group, 'replace'))]),
  )
  return (environment, address) => addressesByEnvironment.get(environment)?.has(address) ?? false
}

export function compareRootWithBase(
  change: RootChange,
  otherGaps: Gap[],
  notes: string[],
  options: FindingOptions,
): BaseComparison {
  const allChanges = listChanges(change)
  const newEnvironments = change.listNewEnvironments(
    (name) => allChanges.filter(({ environment, action }) => environment === name && action !== 'create').length,
  )
  const changes = withFeedingInputs(
    allChanges.filter(({ environment, action }) => action === 'create' || !newEnvironments.includes(environment)),
    change.after,
  )
  const moduleMoves = listModuleMoves(change.before, change.after, change.after, options.directory)
  const deployedChanges = changes.filter(({ environment }) => !newEnvironments.includes(environment))
  const moduleFindings = moduleMoves.flatMap(({ address }) =>
    listAuthoredMoveFindings(change, address, deployedChanges),
  )
  // `moduleFindings` already has the invalid arguments of a module that moves to another version.
  const errors = listNewConfigurationErrors(change.before, change.after, newEnvironments).filter(({ calledNode }) =>
    moduleMoves.every(({ address }) => address !== calledNode?.address),
  )
  const { changedScopes, findings } = assessInstanceChanges(changes)
  const { companions = [] } = change
  const allProviderChanges = listProviderChanges(change.before, change.after)
  const providerChanges = allProviderChanges.filter(({ source }) =>
    companions.every(
      ({ provider, allowsUncataloguedMajor }) => allowsUncataloguedMajor || !isOfficialSource(provider, source),
    ),
  )
  const providerGaps = providerChanges.filter(({ changesMajor }) => changesMajor).map(createProviderGap)
  const providerNotes = providerChanges
    .filter(({ changesMajor }) => !changesMajor)
    .map(
      ({ source, before, after }) => `The provider ${source}, which moves from ${before} to ${after} within its major.`,
    )
  const gapFindings = [...providerGaps, ...listBackendGaps(change), ...otherGaps].map((gap) =>
    createGapFinding(gap, [ALL_RELEASES_RANGE]),
  )
  const calendarFindings = listChangeViolationFindings(
    { root: change.after, release: change.release, today: change.today },
    {
      root: change.edited,
      newEnvironments,
      isReplaced: indexCertainReplacements(changes),
    },
  )
  const convertedAddresses = calendarFindings.flatMap(({ effect, addresses }) =>
    effect === 'replace' ? addresses! : [],
  )
  return {
    changedScopes: [...changedScopes, ...providerGaps.map(({ scope }) => ({ scope }))],
    findings: createRangedFindings(
      [
        ...createErrorFindings(errors),
        ...findings,
        ...listTypeMoveFindings(changes, companions),
        ...moduleFindings,
        ...gapFindings,
        ...calendarFindings,
      ].map((finding) => ({
        isFromChange: true,
        ...finding,
      })),
      options,
      'diff ',
    ).concat(companions.flatMap((companion) => companion.findings)),
    createdAddresses: listCertainAddresses(changes, 'create'),
    destroyedAddresses: [...listCertainAddresses(changes, 'replace', 'delete'), ...convertedAddresses],
    newEnvironments,
    moduleMoves,
    providerMoves: allProviderChanges.map(({ source, before, after }) => ({
      name: basename(source),
      from: before,
      to: after,
    })),
    notes: [
      ...notes,
      ...newEnvironments.map((name) => `Whether the new environment ${name} is already deployed.`),
      ...providerNotes,
      ...companions.flatMap(describeCompanionMove),
    ],
  }
}
