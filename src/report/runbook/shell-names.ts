/** Reduces `text` to characters that need no quoting in a file name. */
export function toFileNamePart(text: string): string {
  return (
    text
      .replace(/[^A-Za-z0-9]+/g, '-')
      .slice(-60)
      .replace(/^-|-$/g, '') || 'root'
  )
}

/** Reduces `text` to characters that are valid in the name of a shell variable. */
export function toShellVariablePart(text: string): string {
  return toFileNamePart(text).replaceAll('-', '_').toUpperCase()
}
