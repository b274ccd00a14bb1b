import type { InstanceChange } from '../../diff/instance-change.ts'
import { listAllUnknowns } from '../../hcl/evaluator/value-operations.ts'
import type { UnknownCause } from '../../hcl/evaluator/value.ts'
import { hasArrayPrefix } from '../../lists.ts'

const INSTANCE_KEY_PATTERN = /\[(\d+|\*|"(\\.|[^"\\])*")\]/g

/** Lists why the old or new value of `change` is unknown. A change without `values` may depend on anything. */
export function listChangeUnknownCauses({ address, values }: InstanceChange): UnknownCause[] {
  if (!values) return [{ kind: 'unsupported', name: address }]
  return listAllUnknowns([values.before, values.after]).flatMap(({ causes }) => causes)
}

/** Whether a value that is unknown for `causes` may come from one of the `placeholderSymbols` of a trial. */
export function mayDependOnPlaceholder(causes: readonly UnknownCause[], placeholderSymbols: string[]): boolean {
  const splitReference = (reference: string): string[] => reference.replace(INSTANCE_KEY_PATTERN, '').split('.')
  return placeholderSymbols.map(splitReference).some((symbolPath) =>
    causes.some(({ kind, name }) => {
      if (kind !== 'variable' && kind !== 'computed') return kind !== 'state'
      const causePath = splitReference(name)
      return hasArrayPrefix(causePath, symbolPath) || hasArrayPrefix(symbolPath, causePath)
    }),
  )
}
