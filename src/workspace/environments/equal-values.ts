import { isDeepStrictEqual } from 'node:util'
import type { Environment } from '../model.ts'

export function hasEqualVariableValues(first: Environment, second: Environment): boolean {
  const getValues = ({ variables }: Environment): unknown =>
    new Map(variables.entries().map(([name, { value }]) => [name, value]))
  return isDeepStrictEqual(getValues(first), getValues(second))
}
