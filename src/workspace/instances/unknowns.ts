import { Unknown } from '../../hcl/evaluator/value.ts'

export function createComputedUnknown(name: string): Unknown {
  return new Unknown([{ kind: 'computed', name }], { isNotNull: true })
}

export function createUnsetVariableUnknown(name: string, isNotNull = false): Unknown {
  return new Unknown([{ kind: 'variable', name: `var.${name}` }], { isNotNull })
}
