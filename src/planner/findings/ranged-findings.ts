import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import type { FileLocation } from '../../errors.ts'
import { formatTruncatedList } from '../../format-text.ts'
import type { UnknownCause } from '../../hcl/evaluator/value.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import { appendItem, removeDuplicates } from '../../lists.ts'
import { findFirstUnaffectedRelease } from '../../matrix/entries/affected-releases.ts'
import type { EntryEffect, MatrixEntry, Waiver } from '../../matrix/entries/model.ts'
import { getCompanionName } from '../../providers.ts'
import type { BlockInstance } from '../../rewrite/draft/block-instances.ts'
import { parseArgumentPath } from '../../rewrite/draft/tree.ts'
import type { Gap } from '../../verdict/gap.ts'
import { getUnfixedImpact } from '../../verdict/impact.ts'
import type { ReleaseRange } from '../../versions/ordinal.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import type { Resource, Root } from '../../workspace/model.ts'
import { formatModuleName } from '../../workspace/modules/remote-source.ts'
import { listFeedingInputs } from '../../workspace/references/feeding-inputs.ts'
import type { Finding } from '../result.ts'
import { getMatchSourceRange } from './finding-location.ts'
import { formatManualStep } from './manual-step.ts'
import { isUnneededModuleEdit } from './module-edits.ts'
import { relocateToModuleCall } from './module-location.ts'

/** The fields of a finding that verdicts need. `toReportFinding` computes the rest on demand. */
export interface RangedFinding {
  key: string
  impact: Finding['impact']
  effect: EntryEffect
  ranges: ReleaseRange[]
  /** Whether a passing trial resolves the finding. */
  isSettledByTrial: boolean
  /** Whether a live plan without placeholder values resolves the finding. */
  isSettledByLivePlan?: boolean
  /** For a gap that a trial can settle: why the values that decide it are unknown. */
  unknownCauses?: readonly UnknownCause[]
  /** The blocking gap that the finding reports. */
  gap?: Gap
  toReportFinding(releases: Finding['releases'], affectsCurrent: boolean): Finding
}

export interface FindingOptions {
  directory: string
  root: Root
  waivers: Waiver[]
  noEdits?: boolean
}

/** A patch matches a shared module once, with the instances of all its roots, and reports that match for each root. */
const MIN_CACHED_INSTANCE_COUNT = 50
const namesByInstances = new WeakMap<BlockInstance[], Map<unknown, string[]>>()

function listUniqueNames(blockInstances: BlockInstance[], getName: (blockInstance: BlockInstance) => string): string[] {
  if (blockInstances.length === 1) return [getName(blockInstances[0]!)]
  const listNames = (): string[] => removeDuplicates(blockInstances.map(getName))
  return blockInstances.length < MIN_CACHED_INSTANCE_COUNT
    ? listNames()
    : namesByInstances.getOrInsert(blockInstances, new Map()).getOrInsertComputed(getName, listNames)
}

const getAddress = ({ deployedInstance }: BlockInstance): string => deployedInstance.instance.address
const getEnvironmentName = ({ deployedInstance }: BlockInstance): string => deployedInstance.instance.environment.name

function coversAddress({ address: waivedAddress }: Waiver, address: string): boolean {
  return (
    !waivedAddress ||
    address === waivedAddress ||
    address.startsWith(`${waivedAddress}[`) ||
    address.startsWith(`${waivedAddress}.`)
  )
}

/** Returns a waiver for finding `id`, but only if every one of `addresses` is waived. */
export function findWaiver(
  id: string,
  addresses: string[],
  { waivers, root }: { waivers: Waiver[]; root: Pick<Root, 'path'> },
): Waiver | undefined {
  const matchingWaivers = waivers.filter((waiver) => waiver.id === id && (waiver.root ?? root.path) === root.path)
  if (matchingWaivers.length === 0 || addresses.length === 0) return matchingWaivers.find((waiver) => !waiver.address)
  const waiverByIndex = addresses.map((address) => matchingWaivers.find((waiver) => coversAddress(waiver, address)))
  return waiverByIndex.every(Boolean) ? waiverByIndex[0] : undefined
}

function listResolvingInputs({ causes }: RuleMatch): Finding['settledBy'] {
  let inputs: Finding['settledBy'] = []
  for (const { kind, name } of causes) {
    const isUserInput = kind === 'variable' || kind === 'from' || (kind === 'state' && name === 'state')
    if (!inputs.some((other) => other.name === name))
      inputs = appendItem(inputs, { kind: isUserInput ? kind : 'other', name })
  }
  return inputs
}

class RuleMatchFinding implements RangedFinding {
  readonly key: string
  readonly ruleMatch: RuleMatch
  private readonly options: FindingOptions
  readonly impact: Finding['impact']
  readonly effect: EntryEffect
  readonly ranges: ReleaseRange[]
  readonly isSettledByTrial: boolean
  private readonly waiver: Waiver | undefined
  /** The rule has an edit, but `noEdits` is set or the block is in an installed module. */
  private readonly isEditSkipped: boolean

  constructor(key: string, ruleMatch: RuleMatch, options: FindingOptions) {
    this.key = key
    this.ruleMatch = ruleMatch
    this.options = options
    this.ranges = [ruleMatch.range]
    const { entry, isCertain } = ruleMatch
    this.isEditSkipped =
      ruleMatch.impact === 'edit' && (options.noEdits || ruleMatch.draft.module.installedFrom !== undefined)
    const impact = this.isEditSkipped ? getUnfixedImpact(isCertain, entry.isInferred) : ruleMatch.impact
    this.waiver =
      impact === 'edit' || options.waivers.length === 0
        ? undefined
        : findWaiver(entry.id, ruleMatch.blockInstances.map(getAddress), options)
    this.impact = this.waiver ? 'waived' : impact
    this.effect = entry.effect
    this.isSettledByTrial = !ruleMatch.rule && !isCertain
  }

  /** For a block in a registry or git module, the inputs that feed the arguments that the entry concerns. */
  private listModuleInputs(): string[] {
    const { draft, paths, rule } = this.ruleMatch
    if (draft.module.installedFrom === undefined) return []
    const { node } = draft.deployedInstances[0]!.instance
    // The other paths of a rule with edits are only conditions.
    const editedPaths = rule?.edits.flatMap((edit) => ('path' in edit ? edit.path : [])) ?? []
    return removeDuplicates(
      (editedPaths.length > 0 ? editedPaths : paths)
        .filter(Boolean)
        .flatMap((path) => listFeedingInputs(node, draft.resource, parseArgumentPath(path))),
    )
  }

  private getManualStep(inputs: string[]): string | undefined {
    const { draft, rule, entry } = this.ruleMatch
    const module = draft.module.installedFrom
    if (!this.isEditSkipped) return formatManualStep(this.ruleMatch)
    const companionName = getCompanionName(draft.module.provider)
    if (!module)
      return `Make the edit that aks-upgrade patch${companionName ? ` --provider ${companionName}` : ''} writes.`
    const dependsOnValue = entry.effect !== 'invalid' || rule?.edits.every(({ kind }) => kind === 'map')
    if (inputs.length === 0 || !dependsOnValue)
      return `Move to a version of ${formatModuleName(module)} that supports this release.`
    const ruleStep = formatManualStep({ ...this.ruleMatch, manual: rule?.manual })
    return `Set the input ${formatTruncatedList(inputs)} so that this release keeps what is deployed. ${ruleStep ?? ''}`.trim()
  }

  toReportFinding(releases: Finding['releases'], affectsCurrent: boolean): Finding {
    const { ruleMatch, options } = this
    const { entry, rule } = ruleMatch
    const { file, span } = getMatchSourceRange(ruleMatch, options.root)
    const inputs = this.listModuleInputs()
    const { location, moduleLocation } = relocateToModuleCall(options.root, getSpanLocation(file, span), inputs)
    const { line, column, endLine, endColumn } = location as Required<FileLocation>
    return {
      key: this.key,
      id: entry.id,
      title: entry.title,
      certainty: ruleMatch.isCertain ? 'certain' : 'possible',
      class: entry.class,
      effect: entry.effect,
      impact: this.impact,
      file: getRelativePath(options.directory, location.file),
      line,
      column,
      endLine,
      endColumn,
      addresses: listUniqueNames(ruleMatch.blockInstances, getAddress),
      environments: listUniqueNames(ruleMatch.blockInstances, getEnvironmentName),
      releases,
      affectsCurrent,
      fixedIn:
        rule && (entry.kind === 'fault' || ruleMatch.impact !== 'edit') ? findFirstUnaffectedRelease(rule) : undefined,
      settledBy: listResolvingInputs(ruleMatch),
      isInferred: entry.isInferred,
      detail: entry.detail,
      workaround: entry.workaround,
      manual: this.getManualStep(inputs),
      followUp: this.impact === 'edit' ? (ruleMatch.followUp ?? entry.followUp) : undefined,
      isFixedByPatch: (this.isEditSkipped && ruleMatch.draft.module.installedFrom === undefined) || undefined,
      waiver: this.waiver?.reason,
      module: ruleMatch.draft.module.installedFrom,
      moduleLocation,
      moduleInputs: inputs.length > 0 ? inputs : undefined,
      sources: entry.sources,
    }
  }
}

/** Several references or blocks of one resource may match the same rule, and each gets a separate finding. */
function isSameLocation(a: RuleMatch, b: RuleMatch): boolean {
  const getBlockKey = ({ blockInstances }: RuleMatch): number | undefined =>
    blockInstances[0]?.parent && blockInstances[0].block.key
  return a.location?.span.start === b.location?.span.start && getBlockKey(a) === getBlockKey(b)
}

function getModuleName({ module, deployedInstances }: ResourceDraft, workspaceDirectory: string): string {
  return module.installedFrom !== undefined || module.unitFiles
    ? deployedInstances[0]!.instance.node.address || 'source'
    : getRelativePath(workspaceDirectory, module.directory)
}

/** Merges `ruleMatches` into one finding for each entry, block and impact, with all release ranges that it affects. */
export function createFindingsFromRuleMatches(
  ruleMatches: RuleMatch[],
  options: FindingOptions,
  keyPrefix = '',
): RangedFinding[] {
  const findings: RuleMatchFinding[] = []
  const byResource = new Map<Resource, Map<MatrixEntry, RuleMatchFinding[]>>()
  for (const ruleMatch of ruleMatches) {
    if (isUnneededModuleEdit(ruleMatch)) continue
    const { entry, draft, impact, isCertain } = ruleMatch
    const byEntry = byResource.getOrInsertComputed(draft.resource, () => new Map())
    const entryFindings = byEntry.get(entry) ?? []
    const similarFindings = entryFindings.filter(
      ({ ruleMatch: other }) => other.impact === impact && other.isCertain === isCertain,
    )
    const existingFinding = similarFindings.find((other) => isSameLocation(other.ruleMatch, ruleMatch))
    if (existingFinding) existingFinding.ranges.push(ruleMatch.range)
    else {
      const block = `${keyPrefix}${getModuleName(draft, options.directory)} ${draft.resource.address}`
      const number = similarFindings.length > 0 ? ` ${similarFindings.length + 1}` : ''
      // `join` gives one flat string, whereas a template's result keeps all of its parts in memory.
      const key = [entry.id, block, `${impact}${isCertain ? '' : '?'}${number}`].join(' ')
      const finding = new RuleMatchFinding(key, ruleMatch, options)
      byEntry.set(entry, appendItem(entryFindings, finding))
      findings.push(finding)
    }
  }
  return findings
}
