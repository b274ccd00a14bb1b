import { useWindowSize } from 'ink'
import { useMemo, useState } from 'react'
import { selectPalette } from '../report/terminal/palette.ts'
import type { TextStyle } from '../report/terminal/text-layout.ts'
import { useKeys } from './keyboard.tsx'

export interface Viewport extends TextStyle {
  height: number
}

export function useViewport(): Viewport {
  const { columns: width, rows } = useWindowSize()
  // ink clears the whole terminal for each frame that fills it, so `height` leaves one row unused.
  return useMemo(() => ({ width, height: rows - 1, palette: selectPalette(process.stdout) }), [width, rows])
}

export function clamp(value: number, minimum: number, maximum: number): number {
  return Math.max(minimum, Math.min(value, maximum))
}

/** Returns the selected index in a list of `length` rows, which the arrow keys move, and its setter. */
export function useCursor(length: number, isActive: boolean, initialIndex = 0): [number, (index: number) => void] {
  const [index, setIndex] = useState(initialIndex)
  const cursor = clamp(index, 0, length - 1)
  useKeys((input, key) => {
    if (key.upArrow || input === 'k') setIndex(Math.max(cursor - 1, 0))
    if (key.downArrow || input === 'j') setIndex(cursor + 1)
    if (key.home) setIndex(0)
    if (key.end) setIndex(length - 1)
  }, isActive)
  return [cursor, setIndex]
}
