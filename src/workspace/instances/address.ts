import { printValue } from '../../hcl/printer/print.ts'
import { tryParseJson } from '../files/text-file.ts'

export type InstanceKey = string | number | undefined

/** A module call (`module.aks`) or a resource (`data.azurerm_subnet.a`), with its instance key. */
export interface AddressStep {
  name: string
  key: InstanceKey
}

export function appendInstanceKey(name: string, key: InstanceKey): string {
  return key === undefined ? name : `${name}[${JSON.stringify(key)}]`
}

export function printResourceAddress(steps: AddressStep[]): string {
  return steps.map(({ name, key }) => appendInstanceKey(name, key)).join('.')
}

/** Prints `steps` for a configuration file, where a key needs HCL's escapes instead of JSON's. */
export function printAddressExpression(steps: AddressStep[]): string {
  return steps.map(({ name, key }) => (key === undefined ? name : `${name}[${printValue(key)}]`)).join('.')
}

export function printAddressWithoutKeys(steps: AddressStep[]): string {
  return steps.map(({ name }) => name).join('.')
}

const STEP_PATTERN = /((?:data\.)?[^.[]+\.[^.[]+)(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?\.?/gy

function parseInstanceKey(text: string | undefined): InstanceKey {
  return text && ((tryParseJson(text) as InstanceKey) ?? text)
}

export function parseResourceAddress(address: string): AddressStep[] {
  return [...address.matchAll(STEP_PATTERN)].map(([, name, key]) => ({ name: name!, key: parseInstanceKey(key) }))
}

/** Returns the address of the block that declares the instance at `address`. */
export function getBlockAddress(address: string): string {
  return printAddressWithoutKeys(parseResourceAddress(address))
}

/** Returns the address `steps` of a resource or data source, with `type` in place of its type. */
export function withResourceType(steps: AddressStep[], type: string): AddressStep[] {
  const { name, key } = steps.at(-1)!
  return steps.with(-1, { name: name.replace(/[^.]+(?=\.[^.]+$)/, type), key })
}

/** Returns the address `steps` of a resource instance without its own key. The keys of its modules stay. */
export function withoutResourceKey(steps: AddressStep[]): AddressStep[] {
  return steps.with(-1, { name: steps.at(-1)!.name, key: undefined })
}
