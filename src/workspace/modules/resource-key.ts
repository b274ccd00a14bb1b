import type { Resource } from '../model.ts'

/** Identifies `resource` across reloads of its root, which create new `Resource` objects. */
export function getResourceKey({ declarations, address }: Resource): string {
  return `${declarations[0]?.file.path} ${address}`
}
