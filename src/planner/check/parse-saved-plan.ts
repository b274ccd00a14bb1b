import { UserError } from '../../errors.ts'
import { isValueObject, type Value } from '../../hcl/evaluator/value.ts'
import { extractShowJsonLines, type PlanJsonDocument } from '../../trial/plan/plan-json.ts'
import { tryParseJson } from '../../workspace/files/text-file.ts'
import { catchStackOverflow } from '../../workspace/user-errors.ts'
import { savedPlanSchema } from './plan-schema.ts'

export const SAVE_PLAN_NEXT_STEP =
  'Run `terraform plan -out=plan.bin`, then `terraform show -json plan.bin > plan.json`, and give either file.'

/** Terraform raises the major only for an incompatible change. Formats 0.1 and 0.2 are subsets of 1.0. */
const SUPPORTED_FORMAT = /^[01]\.\d+$/

/** Says why `text`, which is not one JSON value, contains no complete plan. */
function describeUnparsableText(text: string): string {
  if (!/\S/.test(text)) return 'The plan is empty, as when `terraform plan` or `terraform show` has failed.'
  if (text.includes('"@level"')) return 'This is the log of `terraform plan -json`, which lacks the planned values.'
  if (/^\s*\{/.test(text) || text.includes('"format_version"')) return 'The JSON of the plan is truncated or damaged.'
  return 'This is neither a binary plan nor its JSON. The text that `terraform plan` prints cannot be checked.'
}

/** Parses the output of `terraform show -json PLAN`. No error quotes `text`, which contains secrets. */
export function parseSavedPlan(text: string, file: string): PlanJsonDocument {
  const throwPlanError = (message: string, nextStep = SAVE_PLAN_NEXT_STEP): never => {
    throw new UserError(message, nextStep, { file })
  }
  const parseEmbeddedJson = (): unknown => {
    const lines = extractShowJsonLines(text)
    if (lines.length > 1) throwPlanError(`The input holds ${lines.length} plans.`, 'Check each plan separately.')
    return tryParseJson(lines[0] ?? '') ?? throwPlanError(describeUnparsableText(text))
  }
  const json = (tryParseJson(text) ?? parseEmbeddedJson()) as Value
  if (!isValueObject(json)) return throwPlanError('This JSON is not a plan.')
  const formatVersion = json.format_version
  if (typeof formatVersion === 'string' && !SUPPORTED_FORMAT.test(formatVersion)) {
    const name = /^\d+\.\d+$/.test(formatVersion) ? `format ${formatVersion}` : 'an unknown format'
    throwPlanError(
      `The plan is in ${name}; only formats 0.x and 1.x can be read.`,
      'Update aks-upgrade, or make the plan with a release of Terraform or OpenTofu that writes format 1.x.',
    )
  }
  if (!('planned_values' in json || 'resource_changes' in json)) {
    const isState = 'lineage' in json || 'values' in json || Object.keys(json).join() === 'format_version'
    if (!isState) throwPlanError('This JSON is not a plan.')
    throwPlanError(
      'This is a state, not a plan.',
      `${SAVE_PLAN_NEXT_STEP} A state goes to \`aks-upgrade report --state FILE\`.`,
    )
  }
  if (typeof formatVersion !== 'string') throwPlanError('The plan has no format_version.')
  const [issue] = catchStackOverflow(file, () => savedPlanSchema.safeParse(json)).error?.issues ?? []
  if (issue) throwPlanError(`The field ${String(issue.path[0])} of the plan is damaged.`)
  return json as unknown as PlanJsonDocument
}
