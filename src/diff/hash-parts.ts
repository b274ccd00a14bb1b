import { hash } from 'node:crypto'
import { compareText } from '../lists.ts'

function sortObjectKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)))
}

/** The hash does not depend on the order of an object's keys. */
export function hashParts(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts, sortObjectKeys), 'base64')
}
