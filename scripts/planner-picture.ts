// Draws docs/planner.svg from a real run of the planner on the example.
import { writeFileSync } from 'node:fs'
import type { IBufferCell, IBufferLine } from '@xterm/headless'
import { XMLBuilder } from 'fast-xml-parser'
import { resolvePackagePath } from '../src/package-files.ts'
import { KEYS, PseudoTerminal } from './terminal.ts'

const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [9, 19, 16]
const [COLUMNS, ROWS] = [80, 23]
const [WIDTH, HEIGHT] = [COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN]
const [BACKGROUND, FOREGROUND, DIM] = ['#16181d', '#e3e5e9', '#8d939e']
const ANSI_COLOURS = [BACKGROUND, '#f2777a', '#7fcf8b', '#f0c674', '#7aa6da', '#c397d8', '#66cccc', FOREGROUND]

function getCellColour(cell: IBufferCell): string {
  if (cell.isFgPalette()) return ANSI_COLOURS[cell.getFgColor() % ANSI_COLOURS.length]!
  return cell.isDim() ? DIM : FOREGROUND
}

interface StyledWord {
  column: number
  text: string
  colour: string
  isBold: boolean
  isInverse: boolean
}

function splitIntoWords(line: IBufferLine): StyledWord[] {
  const words: StyledWord[] = []
  for (let column = 0; column < COLUMNS; column++) {
    const cell = line.getCell(column)!
    const [text, colour, previousWord] = [cell.getChars().trim(), getCellColour(cell), words.at(-1)]
    const [isBold, isInverse] = [Boolean(cell.isBold()), Boolean(cell.isInverse())]
    if (
      previousWord &&
      previousWord.column + previousWord.text.length === column &&
      previousWord.colour === colour &&
      previousWord.isInverse === isInverse
    )
      previousWord.text += text
    else if (text) words.push({ column, text, colour, isBold, isInverse })
  }
  return words
}

/** Each word has its own `x` and `textLength`, so that the columns align in any font. */
function renderLine(line: IBufferLine, row: number): object {
  const top = MARGIN + row * CELL_HEIGHT
  const words = splitIntoWords(line).map((word) => ({
    ...word,
    x: MARGIN + word.column * CELL_WIDTH,
    width: word.text.length * CELL_WIDTH,
  }))
  return {
    rect: words
      .filter(({ isInverse }) => isInverse)
      .map(({ x, width, colour }) => ({
        '@x': x,
        '@y': top,
        '@width': width,
        '@height': CELL_HEIGHT,
        '@fill': colour,
      })),
    text: words.map(({ x, width, text, colour, isBold, isInverse }) => ({
      '@x': x,
      '@y': top + CELL_HEIGHT - 5,
      '@textLength': width,
      '@fill': isInverse ? BACKGROUND : colour,
      '@font-weight': isBold ? 700 : 400,
      '#text': text,
    })),
  }
}

function renderFrame({ emulator }: PseudoTerminal, index: number): object {
  return {
    '@transform': `translate(0 ${index * (HEIGHT + MARGIN)})`,
    rect: { '@width': WIDTH, '@height': HEIGHT, '@rx': 8, '@fill': BACKGROUND },
    g: Array.from({ length: ROWS }, (_, row) => renderLine(emulator.buffer.active.getLine(row)!, row)),
  }
}

const args = [resolvePackagePath('bin/run.js'), 'plan', '--trial', 'none']
const terminal = new PseudoTerminal(process.execPath, args, { cwd: resolvePackagePath('examples/shop') })
const frames: object[] = []
try {
  await terminal.waitForText('see the releases')
  await terminal.pressKeys(KEYS.enter, '[2 Release]')
  frames.push(renderFrame(terminal, 0))
  for (const step of ['[3 Values]', '[4 Trial]', '[5 Edits]']) await terminal.pressKeys(KEYS.enter, step)
  frames.push(renderFrame(terminal, 1))
} finally {
  await terminal.close()
}

const svg = {
  '@xmlns': 'http://www.w3.org/2000/svg',
  '@width': WIDTH,
  '@height': frames.length * (HEIGHT + MARGIN) - MARGIN,
  '@font-family': "Menlo, Consolas, 'DejaVu Sans Mono', monospace",
  '@font-size': 15,
  title: 'aks-upgrade plan: the map of releases, and the review of an edit',
  g: frames,
}
const builder = new XMLBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  suppressEmptyNode: true,
  format: true,
})
writeFileSync(resolvePackagePath('docs/planner.svg'), builder.build({ svg }))
