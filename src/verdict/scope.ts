/** The part of a root to which a change, a gap or an evidence record applies. */
export type VerdictScope =
  | { kind: 'root' }
  /** `name` is an environment name, a provider source address, a module call address or a resource address. */
  | { kind: 'environment' | 'provider' | 'module' | 'resource'; name: string }

export const ROOT_SCOPE: VerdictScope = { kind: 'root' }

export function isSameScope(first: VerdictScope, second: VerdictScope): boolean {
  if (first.kind === 'root' || second.kind === 'root') return first.kind === second.kind
  return first.kind === second.kind && first.name === second.name
}
