import { escapeJsonText } from '../terminal/escape-text.ts'

export function renderJson(value: unknown): string {
  return `${escapeJsonText(JSON.stringify(value, null, 2))}\n`
}
