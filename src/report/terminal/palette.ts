import { styleText } from 'node:util'

const STYLES = ['bold', 'dim', 'inverse', 'red', 'green', 'yellow', 'cyan'] as const

export type TerminalStyle = (typeof STYLES)[number]

export type TerminalPalette = Record<TerminalStyle, (text: string) => string>

function createPalette(applyStyle: (style: TerminalStyle, text: string) => string): TerminalPalette {
  return Object.fromEntries(
    STYLES.map((style) => [style, (text: string) => applyStyle(style, text)]),
  ) as TerminalPalette
}

export const NO_COLOUR_PALETTE = createPalette((_, text) => text)

const COLOUR_PALETTE = createPalette((style, text) => styleText(style, text, { validateStream: false }))

export function selectPalette(stream: NodeJS.WriteStream): TerminalPalette {
  return stream.isTTY && stream.hasColors() ? COLOUR_PALETTE : NO_COLOUR_PALETTE
}
