import { removeDuplicates } from '../../lists.ts'
import { listSecretInstanceKeys } from '../../workspace/instances/secret-keys.ts'
import type { Root } from '../../workspace/model.ts'

/**
 * Replaces each quoted `for_each` key that is derived from a secret of `roots`, in every string of the JSON value
 * `data`. The replacements are numbered, so that addresses stay distinct.
 */
export function redactSecretKeys<Data>(data: Data, roots: Root[]): Data {
  const keys = removeDuplicates(
    removeDuplicates(roots).flatMap((root) =>
      root.environments.flatMap((environment) => listSecretInstanceKeys(root, environment)),
    ),
  )
  return redactInstanceKeys(data, keys)
}

/** Replaces each of `keys` where it is the quoted key of an address, in every string of the JSON value `data`. */
export function redactInstanceKeys<Data>(data: Data, keys: string[]): Data {
  if (keys.length === 0) return data
  const replacements = new Map(keys.map((key, index) => [JSON.stringify(key), `"(hidden ${index + 1})"`]))
  // Terraform escapes template sequences in an address.
  const redactKey = (quotedKey: string): string =>
    replacements.get(quotedKey) ?? replacements.get(quotedKey.replace(/([$%])\1\{/g, '$1{')) ?? quotedKey
  return JSON.parse(JSON.stringify(data), (_, value: unknown) =>
    typeof value === 'string' ? value.replace(/(?<=\[)"(?:[^"\\]|\\.)*"(?=\])/g, redactKey) : value,
  ) as Data
}
