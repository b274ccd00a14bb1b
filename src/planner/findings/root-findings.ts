import type { FileLocation } from '../../errors.ts'
import type { UnknownCause } from '../../hcl/evaluator/value.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import type { EntryEffect } from '../../matrix/entries/model.ts'
import type { Gap } from '../../verdict/gap.ts'
import { getUnfixedImpact } from '../../verdict/impact.ts'
import type { ReleaseRange } from '../../versions/ordinal.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import { getRootSourceRange } from './finding-location.ts'
import { relocateToModuleCall } from './module-location.ts'
import { type FindingOptions, findWaiver, type RangedFinding } from './ranged-findings.ts'

/** A finding that comes from no matrix entry. It blocks, unless `isEdit` is set. */
export interface RootFinding {
  id: string
  title: string
  manual?: string
  /** Whether the finding describes an edit that the patch makes. */
  isEdit?: boolean
  followUp?: string
  /** For a finding that needs review: whether the change is certain, and only its acceptability is not. */
  isCertain?: boolean
  ranges: ReleaseRange[]
  /** Present if the harm is certain. Otherwise the finding needs review. */
  effect?: EntryEffect
  /** The effect of a finding that needs review, if the harm occurs. */
  possibleEffect?: EntryEffect
  sources?: string[]
  gap?: Gap
  location?: FileLocation
  addresses?: string[]
  environments?: string[]
  module?: string
  /** The inputs of the registry or git module that cause or can fix the finding. */
  inputs?: string[]
  isSettledByTrial?: boolean
  isSettledByLivePlan?: boolean
  /** For a gap that a trial can settle: why the values that decide it are unknown. */
  unknownCauses?: readonly UnknownCause[]
  /** Whether the change or its trial causes the finding, which then does not affect the current release. */
  isFromChange?: boolean
}

export function createGapFinding(gap: Gap, ranges: ReleaseRange[]): RootFinding {
  const { kind, scope, reason, nextStep, location } = gap
  const addresses = scope.kind === 'resource' || scope.kind === 'module' ? [scope.name] : []
  const environments = scope.kind === 'environment' ? [scope.name] : []
  return { id: kind, title: reason, manual: nextStep, ranges, gap, location, addresses, environments }
}

function createRangedFinding(finding: RootFinding, key: string, options: FindingOptions): RangedFinding {
  const { id, title, manual, ranges, gap, module, addresses = [], environments = [] } = finding
  const { effect = finding.possibleEffect ?? 'silent-change', isSettledByTrial = false, isSettledByLivePlan } = finding
  const { isEdit = false, inputs, unknownCauses } = finding
  const isCertain = isEdit || finding.effect !== undefined
  const waiver = isEdit ? undefined : findWaiver(id, addresses, options)
  const impact = isEdit ? 'edit' : waiver ? 'waived' : getUnfixedImpact(isCertain)
  const toReportFinding: RangedFinding['toReportFinding'] = (releases, affectsCurrent) => {
    const { file, span } = getRootSourceRange(options.root)
    const call = relocateToModuleCall(options.root, finding.location ?? getSpanLocation(file, span), inputs)
    const { location } = call
    const { line, column = 1, endLine = line, endColumn = 1 } = location
    return {
      key,
      id,
      title,
      certainty: isCertain || finding.isCertain ? 'certain' : 'possible',
      class: 'blocks',
      effect,
      impact,
      file: getRelativePath(options.directory, location.file),
      ...{ line, column, endLine, endColumn, addresses, environments, releases },
      affectsCurrent: affectsCurrent && !finding.isFromChange,
      settledBy: isSettledByTrial ? [{ kind: 'other', name: 'a trial' }] : [],
      isInferred: false,
      manual,
      followUp: finding.followUp,
      waiver: waiver?.reason,
      module: module ?? call.module,
      moduleLocation: call.moduleLocation,
      moduleInputs: inputs?.length ? inputs : undefined,
      sources: finding.sources ?? [],
    }
  }
  return { key, impact, effect, ranges, gap, isSettledByTrial, isSettledByLivePlan, unknownCauses, toReportFinding }
}

/** `keyPrefix` keeps the keys distinct from those of the root's other lists of findings. */
export function createRangedFindings(
  findings: RootFinding[],
  options: FindingOptions,
  keyPrefix = '',
): RangedFinding[] {
  return findings.map((finding, index) =>
    createRangedFinding(finding, `${finding.id} ${keyPrefix}${index + 1}`, options),
  )
}
