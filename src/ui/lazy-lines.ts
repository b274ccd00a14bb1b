/** Lines of which a screen reads only the start. An array is one. */
export interface LineSource {
  slice(start: number, end: number): string[]
}

/** Takes from `lines` only as many as are read, and keeps them. */
export function createLazyLines(lines: Iterable<string>): LineSource {
  const iterator = lines[Symbol.iterator]()
  const takenLines: string[] = []
  return {
    slice(start, end) {
      while (takenLines.length < end) {
        const next = iterator.next()
        if (next.done) break
        takenLines.push(next.value)
      }
      return takenLines.slice(start, end)
    },
  }
}
