// Terraform rejects a sensitive `for_each`, but not one that is unmarked or wrapped in `nonsensitive`.
import { isValueObject, type Value } from '../../hcl/evaluator/value.ts'
import { STRICT_SECRET_NAME_PATTERN } from '../../secret-names.ts'
import type { Environment, Root } from '../model.ts'
import { getMergedBoolean } from '../modules/module-queries.ts'
import { resolveVariableValue } from '../variables/variable-value.ts'
import { parseResourceAddress, printAddressWithoutKeys } from './address.ts'
import { listResourceInstances } from './resource-instances.ts'

const ALPHABETS = ['0123456789', 'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ']

/** Changes every letter and digit, and keeps the separators that an expression may split on. */
function scrambleText(text: string): string {
  return text.replace(/[\p{L}\p{N}]/gu, (character) => {
    const alphabet = ALPHABETS.find((candidate) => candidate.includes(character)) ?? ALPHABETS[1]!
    return alphabet[(alphabet.indexOf(character) + 1) % alphabet.length]!
  })
}

/** Returns `value` itself if it holds no secret. Map keys are kept, since they name secrets and are not secret. */
function scrambleSecrets(value: Value, isSecret: boolean): Value {
  if (typeof value === 'string') return isSecret ? scrambleText(value) : value
  if (!Array.isArray(value) && !isValueObject(value)) return value
  const entries = Object.entries(value)
  const elements = entries.map(([key, element]) =>
    scrambleSecrets(element, isSecret || (typeof element === 'string' && STRICT_SECRET_NAME_PATTERN.test(key))),
  )
  if (entries.every(([, element], index) => element === elements[index])) return value
  return Array.isArray(value) ? elements : Object.fromEntries(entries.map(([key], index) => [key, elements[index]!]))
}

/** Alters each secret in `environment`, to reveal the instance keys that derive from one. Undefined if it has none. */
function createEnvironmentWithOtherSecrets({ tree }: Root, environment: Environment): Environment | undefined {
  const inputs = [...tree.module.variables].flatMap(([name, variable]) => {
    const value = resolveVariableValue(variable, environment.variables.get(name)?.value)
    const isSecret = STRICT_SECRET_NAME_PATTERN.test(name) || getMergedBoolean(variable, 'sensitive') === true
    const scrambledValue = scrambleSecrets(value, isSecret)
    return scrambledValue === value ? [] : [[name, { value: scrambledValue }] as const]
  })
  return inputs.length > 0 ? { ...environment, variables: new Map([...environment.variables, ...inputs]) } : undefined
}

/** The `for_each` keys in `addresses`, each with the address of its block. */
function listBlockKeys(addresses: string[]): { block: string; key: string }[] {
  return addresses
    .filter((address) => address.includes('["'))
    .map(parseResourceAddress)
    .flatMap((steps) =>
      steps.flatMap(({ key }, index) =>
        typeof key === 'string' ? { block: printAddressWithoutKeys(steps.slice(0, index + 1)), key } : [],
      ),
    )
}

/**
 * The `for_each` keys that are derived from a secret variable: those that change when the secrets do. Keys that the
 * same blocks have only in state are included, since they are derived from earlier secrets.
 */
export function listSecretInstanceKeys(root: Root, environment: Environment): string[] {
  const listConfiguredKeys = (values: Environment): ReturnType<typeof listBlockKeys> =>
    listBlockKeys(listResourceInstances(root, values).map(({ address }) => address))
  const alteredEnvironment = createEnvironmentWithOtherSecrets(root, environment)
  const configuredKeys = alteredEnvironment ? listConfiguredKeys(environment) : []
  if (configuredKeys.length === 0) return []
  const publicKeys = new Set(listConfiguredKeys(alteredEnvironment!).map(({ key }) => key))
  const secretBlocks = new Set(configuredKeys.filter(({ key }) => !publicKeys.has(key)).map(({ block }) => block))
  if (secretBlocks.size === 0) return []
  return [...configuredKeys, ...listBlockKeys([...(environment.state?.instances.keys() ?? [])])]
    .filter(({ block, key }) => secretBlocks.has(block) && !publicKeys.has(key))
    .map(({ key }) => key)
}
