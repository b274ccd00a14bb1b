/** The column count of `stream`, 80 if unknown and at most 120. */
export function getOutputWidth(stream: NodeJS.WriteStream): number {
  return Math.min(stream.columns || 80, 120)
}
