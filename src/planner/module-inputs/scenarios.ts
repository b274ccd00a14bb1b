import { SYMBOLIC_ID_PREFIX } from '../../diff/match-instances.ts'
import { getOwnProperty } from '../../hcl/evaluator/value-operations.ts'
import { getChildType } from '../../hcl/evaluator/types/value-type.ts'
import {
  isOpenObject,
  isValueObject,
  Unknown,
  type Value,
  type ValueObject,
  type ValueType,
} from '../../hcl/evaluator/value.ts'
import { printExpression } from '../../hcl/printer/print.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import type { InputShape } from '../../rewrite/module-inputs/input-shapes.ts'
import { ANY_ELEMENT } from '../../rewrite/module-inputs/operations.ts'
import type { Environment } from '../../workspace/model.ts'
import { type CallInstance, findInputAssignment, listCallInstances } from './call-inputs.ts'
import type { ModuleCallUpgrade } from './model.ts'

/** One set of known input values for which the two versions are compared. */
export interface Scenario {
  upgrade: ModuleCallUpgrade
  environment: Environment
  instance: CallInstance
  /** The inputs of `instance`, with a sample for each unknown value. */
  oldInputs: ValueObject
  /** The same, plus the Terragrunt inputs that only the new version declares. */
  newInputs: ValueObject
  /** The inputs that contain a sample. */
  sampledNames: Set<string>
  /** Whether a sample has attributes that the module's type allows, but that the caller's value may lack. */
  hasGuessedAttributes: boolean
}

/** A string that equals no other sample, and that the static diff treats as an id that it cannot compare. */
export function createSampleString(name: string): string {
  return SYMBOLIC_ID_PREFIX + name
}

const SAMPLE_KEY = createSampleString('key')

/** Whether `value` contains a sample or a symbolic id, and so must not be written to a file. */
export function containsSample(value: unknown): boolean {
  return JSON.stringify(value).includes(SYMBOLIC_ID_PREFIX)
}

/** The value of every unknown boolean. With null, each attribute that may be null is null, and other booleans are true. */
type SampleVariant = boolean | null

/** Replaces unknown values with samples. */
class ValueSampler {
  readonly sampledNames = new Set<string>()
  hasGuessedAttributes = false
  private readonly numbersByName = new Map<string, number>()
  private readonly variant: SampleVariant
  private inputName = ''

  constructor(variant: SampleVariant) {
    this.variant = variant
  }

  sampleInput(name: string, value: Value, label: string, shape?: InputShape, type?: ValueType): Value {
    this.inputName = name
    return this.sampleValue(value, value instanceof Unknown ? label : name, shape, type)
  }

  private sampleValue(value: Value, label: string, shape?: InputShape, type?: ValueType): Value {
    const samplePart = (part: Value, key: string | number): Value => {
      const partShape = shape?.children.get(String(key)) ?? shape?.children.get(ANY_ELEMENT)
      return this.sampleValue(part, `${label}.${key}`, partShape, type && getChildType(type, key))
    }
    if (value instanceof Unknown) return this.createSample(value, label, shape, type)
    if (Array.isArray(value)) return value.map(samplePart)
    if (!isValueObject(value)) return value
    const names = isOpenObject(value) ? [...(shape?.children.keys() ?? [])] : Object.keys(value)
    return Object.fromEntries(names.map((name) => [name, samplePart(getOwnProperty(value, name)!, name)]))
  }

  /** The caller's own type is preferred, since it may allow fewer attributes than the module's. */
  private createSample(unknown: Unknown, label: string, shape?: InputShape, callerType?: ValueType): Value {
    this.sampledNames.add(this.inputName)
    const { oneOf } = unknown.facts
    if (oneOf?.length) return oneOf.at(this.variant ? 0 : -1)!
    const type = callerType && callerType.kind !== 'any' ? callerType : shape?.type
    const part = new Unknown(unknown.causes)
    const sampleParts = (parts: Value): Value => this.sampleValue(parts, label, shape, type)
    if (type?.kind === 'bool') return this.variant ?? true
    if (type?.kind === 'number') return this.numbersByName.getOrInsert(label, this.numbersByName.size + 2)
    if (type?.kind === 'list' || type?.kind === 'set') return sampleParts([part])
    if (type?.kind === 'tuple') return sampleParts(type.elements.map(() => part))
    const shapeNames = [...(shape?.children.keys() ?? [])].map((name) => (name === ANY_ELEMENT ? SAMPLE_KEY : name))
    const names = type?.kind === 'object' ? [...type.attributes.keys()] : type?.kind === 'string' ? [] : shapeNames
    if (names.length === 0)
      return type?.kind === 'map' ? sampleParts({ [SAMPLE_KEY]: part }) : createSampleString(label)
    this.hasGuessedAttributes ||= !names.includes(SAMPLE_KEY) && (type !== callerType || type?.kind !== 'object')
    const isNull = (name: string): boolean =>
      this.variant === null && type?.kind === 'object' && type.attributes.get(name)!.fallback === null
    return sampleParts(Object.fromEntries(names.map((name) => [name, isNull(name) ? null : part])))
  }
}

function listInstanceScenarios(
  context: Pick<Scenario, 'upgrade' | 'environment' | 'instance'>,
  addedInputs: ValueObject,
  [oldShapes, newShapes]: [InputShape, InputShape],
): Scenario[] {
  const { upgrade, instance } = context
  const scenarios = [true, false, null].map((variant): Scenario => {
    const sampler = new ValueSampler(variant)
    const sampleInputs = (inputs: ValueObject): ValueObject =>
      Object.fromEntries(
        Object.entries(inputs).map(([name, value]) => {
          const assignment = findInputAssignment(upgrade.before, upgrade.address, name)
          const label = assignment ? printExpression(assignment.attribute.value) : name
          const shape = oldShapes.children.get(name) ?? newShapes.children.get(name)
          return [name, sampler.sampleInput(name, value, label, shape, instance.getInputType(name))]
        }),
      )
    const oldInputs = sampleInputs(instance.inputs)
    const newInputs = { ...sampleInputs(addedInputs), ...oldInputs }
    return {
      ...context,
      oldInputs,
      newInputs,
      sampledNames: sampler.sampledNames,
      hasGuessedAttributes: sampler.hasGuessedAttributes,
    }
  })
  return removeDuplicatesByKey(scenarios, ({ newInputs }) => newInputs)
}

/** Lists a scenario for each instance of the call in each environment, or several if its inputs have unknown parts. */
export function listScenarios(upgrade: ModuleCallUpgrade, shapes: [InputShape, InputShape]): Scenario[] {
  const { before, after, address } = upgrade
  return before.environments.flatMap((environment, index) => {
    const addedInputs = address === '' ? listCallInstances(after, after.environments[index]!, address)[0]!.inputs : {}
    return listCallInstances(before, environment, address).flatMap((instance) =>
      listInstanceScenarios({ upgrade, environment, instance }, addedInputs, shapes),
    )
  })
}
