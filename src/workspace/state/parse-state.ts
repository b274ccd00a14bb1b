import { UserError } from '../../errors.ts'
import { isValueObject, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { decodeDataText, readFileBytes, tryParseJson } from '../files/text-file.ts'
import { appendInstanceKey, type InstanceKey } from '../instances/address.ts'
import { LIMITS } from '../limits.ts'
import type { State, StateInstance } from '../model.ts'
import { catchStackOverflow } from '../user-errors.ts'
import { convertShowOutputToState } from './show-output.ts'

const PULL_STATE_NEXT_STEP = 'Save the state with `terraform state pull > FILE` and give that file.'

export class EncryptedStateError extends UserError {}

function createPlanAsStateError(file: string): UserError {
  const nextStep = 'To judge the plan, run `aks-upgrade check PLAN`. For state, use `terraform state pull > FILE`.'
  return new UserError('This is a saved plan, not a state file.', nextStep, { file })
}

function isListOfObjects(value: Value | undefined): value is ValueObject[] {
  return Array.isArray(value) && value.every(isValueObject)
}

function parseStateDocument(
  text: string,
  file: string,
  throwStateError: (message: string, nextStep?: string) => never,
): ValueObject {
  if (!/\S/.test(text)) throwStateError('The state file is empty.')
  const json = tryParseJson(text) as Value | undefined
  if (!isValueObject(json))
    return throwStateError('The state file is not a JSON object; it may be truncated or contain other output.')
  if ('encrypted_data' in json) {
    throw new EncryptedStateError('The state file is encrypted.', PULL_STATE_NEXT_STEP.replace('terraform', 'tofu'), {
      file,
    })
  }
  if ('planned_values' in json || 'resource_changes' in json) throw createPlanAsStateError(file)
  if ('format_version' in json) return convertShowOutputToState(json)
  if (json.version === 4) return json
  if ('backend' in json) throwStateError('This file holds the settings of a backend, not the state.')
  if (typeof json.version !== 'number')
    return throwStateError('This is neither a state file nor `terraform show -json` output.')
  if (json.version > 4) throwStateError(`The state is in format ${json.version}; only format 4 can be read.`)
  return throwStateError(
    `The state is in format ${json.version}, which Terraform wrote before 0.12.`,
    `Run \`terraform refresh\` with Terraform 0.12 or 0.13 to convert it. ${PULL_STATE_NEXT_STEP}`,
  )
}

/** Parses `text` as a state file or `terraform show -json` output. No error quotes `text`, which contains secrets. */
export function parseState(text: string, filePath: string): State {
  const throwStateError = (message: string, nextStep = PULL_STATE_NEXT_STEP): never => {
    throw new UserError(message, nextStep, { file: filePath })
  }
  const throwInvalidResources = (): never => throwStateError('The list of resources in the state file is damaged.')
  const document = catchStackOverflow(filePath, () => parseStateDocument(text, filePath, throwStateError))
  const resources = document.resources ?? []
  if (!isListOfObjects(resources)) return throwInvalidResources()

  const instances = new Map<string, StateInstance>()
  for (const { module, mode, type, name: label, instances: objects = [] } of resources) {
    if (typeof type !== 'string' || typeof label !== 'string' || !isListOfObjects(objects))
      return throwInvalidResources()
    const resource = `${module ? `${String(module)}.` : ''}${mode === 'data' ? 'data.' : ''}${type}.${label}`
    for (const { index_key: key, deposed, attributes } of objects) {
      const address = appendInstanceKey(resource, (key ?? undefined) as InstanceKey)
      if (!deposed) instances.set(address, { address, attributes: isValueObject(attributes) ? attributes : {} })
    }
  }
  return { document, instances }
}

export function readStateFile(path: string): State {
  const bytes = readFileBytes(path, LIMITS.stateBytes)
  // A binary plan is a ZIP archive, which would otherwise be refused as invalid UTF-8.
  if (bytes.toString('latin1', 0, 2) === 'PK') throw createPlanAsStateError(path)
  return parseState(decodeDataText(path, bytes), path)
}
