import { Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { describeFailedCondition } from '../../matrix/schema/constraints/describe-term.ts'
import { createSampleId } from '../../matrix/schema/constraints/id-formats.ts'
import {
  type ConstraintHistory,
  type ConstraintPeriod,
  findConstraintAtRelease,
  listAllowedValues,
} from '../../matrix/schema/constraints/model.ts'
import { evaluateTerm, type Term, type TermValue } from '../../matrix/schema/constraints/term.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import type { BlockInstance } from '../../rewrite/draft/block-instances.ts'
import type { UndeletedDraftItem } from '../../rewrite/draft/items.ts'
import { parseArgumentPath } from '../../rewrite/draft/tree.ts'
import { formatVersion, intersectRanges, type ReleaseRange } from '../../versions/ordinal.ts'
import type { UpgradeOptions } from '../model.ts'
import { listConfiguredValues } from './configured-values.ts'
import { findIdSource, findIdType, type IdSource } from './id-sources.ts'
import type { Violation } from './violation.ts'

type ValueKind = 'accepts' | 'size'

/** A value that a validator receives. `unknown` is set if it is a sample, or one of several possible values. */
interface ValidatorInput {
  value: TermValue
  /** What the release in use receives, if that is not `value`. */
  baselineValue?: TermValue
  unknown?: Unknown
}

/** Returns the members of `value`, converted as Terraform converts them to the schema type `type`. */
function listValidatorInputs(value: Value, type: string): ValidatorInput[] {
  if (Array.isArray(value)) return value.flatMap((member) => listValidatorInputs(member, type))
  if (value instanceof Unknown) {
    const options = listValidatorInputs([...(value.facts.oneOf ?? [])], type)
    return options.map((option) => ({ ...option, unknown: value }))
  }
  if (typeof value === 'object') return []
  if (type.includes('string')) return [{ value: String(value) }]
  return type.includes('number') && value !== '' && Number.isFinite(Number(value)) ? [{ value: Number(value) }] : []
}

function listSizeInputs(value: Value, type: string): ValidatorInput[] {
  return Array.isArray(value) ? [{ value: type.startsWith('set') ? new Set(value).size : value.length }] : []
}

const rejectionsByTerm = new Map<Term, Map<TermValue, boolean>>()

function isRejected(term: Term | undefined, value: TermValue): boolean {
  if (term === undefined) return false
  return rejectionsByTerm
    .getOrInsertComputed(term, () => new Map())
    .getOrInsertComputed(value, () => evaluateTerm(term, { value }) === false)
}

const rejectionsByHistory = new WeakMap<ConstraintHistory, Map<Value, boolean>>()

function isRejectedByAnyPeriod(history: ConstraintHistory<ValueKind>, value: Value): boolean {
  if (history.kind === 'size') return Array.isArray(value)
  if (Array.isArray(value)) return value.some((member) => isRejectedByAnyPeriod(history, member))
  const rejections = rejectionsByHistory.getOrInsertComputed(history, () => new Map())
  const rejectsAny = (listValues: (range: ReleaseRange) => Value[]): boolean =>
    history.periods.some(({ range, constraint }) => {
      const type = getSchemaAttribute(history.subject, history.path, range.from)?.type ?? ''
      return listValidatorInputs(listValues(range), type).some((input) => isRejected(constraint, input.value))
    })
  if (!(value instanceof Unknown))
    return typeof value !== 'object' && rejections.getOrInsertComputed(value, () => rejectsAny(() => [value]))
  const idType = findIdType(value)
  if (!idType) return Boolean(value.facts.oneOf)
  return rejections.getOrInsertComputed(`\0${idType}`, () =>
    rejectsAny(({ until }) => [createSampleId(idType, until - 1) ?? null]),
  )
}

/** Lists the terms of the releases that the configuration may have been written for, except that of `period`. */
function listBaselineTerms(
  history: ConstraintHistory<ValueKind>,
  { constraint }: ConstraintPeriod<ValueKind>,
  { current, oldest }: UpgradeOptions,
): (Term | undefined)[] {
  const terms = [findConstraintAtRelease(history, current), findConstraintAtRelease(history, oldest)]
  // A value from the list of another release shows that the configuration was written for that release.
  if (history.periods.length > 1 && listAllowedValues(constraint))
    terms.push(...history.periods.map((other) => other.constraint))
  return terms.filter((term) => term !== constraint)
}

/** Returns false only if no period in `upgrade.range` has a violation. Much cheaper than testing each period. */
export function mayRejectValue(
  history: ConstraintHistory<ValueKind>,
  blockInstances: BlockInstance[],
  upgrade: UpgradeOptions,
): boolean {
  const path = parseArgumentPath(history.path)
  const isChanged = history.periods.some(
    (period) => intersectRanges(period.range, upgrade.range) && listBaselineTerms(history, period, upgrade).length > 0,
  )
  for (const blockInstance of blockInstances)
    for (const { value, item } of listConfiguredValues(blockInstance, path))
      if ((isChanged || item.isEdited) && isRejectedByAnyPeriod(history, value)) return true
  return false
}

function describeManualStep(
  { kind, path }: ConstraintHistory<ValueKind>,
  { range, constraint }: ConstraintPeriod<ValueKind>,
  value: TermValue,
): string {
  const condition = describeFailedCondition(constraint, value)
  if (!condition) return `Change ${path} in {address} to a value that the release accepts; terraform validate says why.`
  return `Change ${path} in {address}. In ${formatVersion(range.from)}, ${kind === 'size' ? 'the number of members' : 'the value'} must ${condition}.`
}

/** Returns the values in `blockInstances` that `period` rejects although the release in use accepts them. */
export function findValueViolations(
  history: ConstraintHistory<ValueKind>,
  period: ConstraintPeriod<ValueKind>,
  blockInstances: BlockInstance[],
  upgrade: UpgradeOptions,
): Violation[] {
  const { current } = upgrade
  const { subject, path, kind } = history
  const { range, constraint } = period
  const type = getSchemaAttribute(subject, path, range.from)?.type
  if (!type) return []
  const otherTerms = listBaselineTerms(history, period, upgrade)

  /** Tests a sample of the id that the target gives to `source`, since the stored one may yet be migrated. */
  function listIdInputs(source: IdSource, storedId: Value): ValidatorInput[] {
    const releases = [current, Math.max(current, range.from), range.until - 1]
    const [oldId, firstId, lastId] = releases.map((release) => createSampleId(source.type, release))
    // The id's format may catch up with the validator within `period`.
    if (oldId && firstId && lastId)
      return isRejected(constraint, firstId) ? [{ value: lastId, baselineValue: oldId, unknown: source.id }] : []
    if (firstId && !isRejected(constraint, firstId)) return []
    return typeof storedId === 'string' && !storedId.startsWith('/') ? [{ value: storedId, unknown: source.id }] : []
  }

  function listInputs(value: Value, item: UndeletedDraftItem, blockInstance: BlockInstance): ValidatorInput[] {
    if (kind === 'size') return listSizeInputs(value, type!)
    if (Array.isArray(value)) return value.flatMap((member) => listInputs(member, item, blockInstance))
    const source = findIdSource(value, item, blockInstance.deployedInstance)
    return source?.isUnaltered ? listIdInputs(source, value) : listValidatorInputs(value, type!)
  }

  const violations: Violation[] = []
  for (const blockInstance of blockInstances) {
    for (const { value: configuredValue, item } of listConfiguredValues(blockInstance, parseArgumentPath(path))) {
      if (otherTerms.length === 0 && !item.isEdited) continue
      for (const { value, baselineValue = value, unknown } of listInputs(configuredValue, item, blockInstance)) {
        if (!isRejected(constraint, value)) continue
        if (item.isEdited || otherTerms.some((term) => !isRejected(term, baselineValue)))
          violations.push({ blockInstance, item, unknown, manual: describeManualStep(history, period, value) })
      }
    }
  }
  return violations
}
