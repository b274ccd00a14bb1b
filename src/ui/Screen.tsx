import { Box, Text } from 'ink'
import { type ReactElement, useState } from 'react'
import { escapeSingleLine } from '../report/terminal/escape-text.ts'
import { formatItemLines } from '../report/terminal/text-layout.ts'
import { formatFileLocation } from '../report/wording.ts'
import { clamp, useViewport, type Viewport } from './hooks.ts'
import { useKeys } from './keyboard.tsx'
import type { LineSource } from './lazy-lines.ts'
import { PLANNER_STEPS, type PlannerSnapshot, type PlannerStep } from './session.ts'
import { useBusyLines } from './use-busy-lines.ts'

export type KeyHint = [key: string, action: string]

/** The lines below the screen are counted up to this, so that a long list is never formatted whole. */
const MAX_COUNTED_LINES = 99

interface ScreenProps {
  snapshot: PlannerSnapshot
  /** The lines that stay visible above the scrolling area. */
  headerLines: string[]
  /** The scrollable lines. The scroll offset resets whenever `scrollKey` changes. */
  detailLines: LineSource
  scrollKey: string
  keys: KeyHint[]
}

function renderStepLine(currentStep: PlannerStep, { width, palette }: Viewport): string {
  const names = PLANNER_STEPS.map((step, index) => {
    const name = `${index + 1} ${step}`
    return step === currentStep ? palette.bold(palette.cyan(`[${name}]`)) : palette.dim(name)
  })
  if (width >= 78) return `${palette.bold('aks-upgrade')}  ${names.join(palette.dim(' › '))}`
  return `${names[PLANNER_STEPS.indexOf(currentStep)]} of ${PLANNER_STEPS.length}`
}

/** Wraps `keys` into lines of at most `width` columns. */
function renderKeyHints(keys: KeyHint[], { width, palette }: Viewport): string[] {
  const rows: KeyHint[][] = [[]]
  for (const hint of keys) {
    if ([...rows.at(-1)!, hint].map((rowHint) => rowHint.join(' ')).join('  ').length > width) rows.push([])
    rows.at(-1)!.push(hint)
  }
  return rows.map((row) => row.map(([key, action]) => `${palette.bold(key)} ${palette.dim(action)}`).join('  '))
}

function renderSeparator(label: string, { width, palette }: Viewport): string {
  return palette.dim((label ? ` ${label} ──` : '').padStart(width, '─'))
}

function renderErrorLines({ error }: PlannerSnapshot, viewport: Viewport): string[] {
  if (!error) return []
  const tags = error.location ? [escapeSingleLine(formatFileLocation(error.location))] : []
  return [...formatItemLines({ status: 'unsafe', text: error.message, tags, details: [error.nextStep] }, viewport), '']
}

/** The layout of every step. While the session is busy, its progress replaces `detailLines`. */
export function Screen({ snapshot, headerLines, detailLines, scrollKey, keys }: ScreenProps): ReactElement {
  const viewport = useViewport()
  const busyLines = useBusyLines(snapshot.busy, viewport)
  const footer = renderKeyHints(
    snapshot.busy
      ? [
          ['Esc', 'cancel'],
          ['Ctrl-C', 'quit'],
        ]
      : keys,
    viewport,
  )
  const header = [renderStepLine(snapshot.step, viewport), '', ...headerLines].slice(
    0,
    Math.max(viewport.height - footer.length - 3, 1),
  )
  const bodyHeight = Math.max(viewport.height - header.length - footer.length - 2, 1)

  const [scroll, setScroll] = useState({ scrollKey, offset: 0 })
  const requestedOffset = scroll.scrollKey === scrollKey && !snapshot.error ? Math.max(scroll.offset, 0) : 0
  const body = busyLines ?? [
    ...renderErrorLines(snapshot, viewport),
    ...detailLines.slice(0, requestedOffset + bodyHeight + MAX_COUNTED_LINES + 1),
  ]
  const offset = clamp(requestedOffset, 0, body.length - bodyHeight)
  useKeys((_, key) => {
    const direction = Number(key.pageDown) - Number(key.pageUp)
    if (direction !== 0) setScroll({ scrollKey, offset: offset + direction * Math.max(bodyHeight - 1, 1) })
  })

  const hiddenLineCount = body.length - offset - bodyHeight
  const hiddenCountText = hiddenLineCount > MAX_COUNTED_LINES ? `${MAX_COUNTED_LINES}+` : hiddenLineCount
  const lines = [
    ...header,
    renderSeparator(offset > 0 ? `PgUp ${offset} more` : '', viewport),
    ...Array.from({ length: bodyHeight }, (_, index) => body[offset + index] ?? ''),
    renderSeparator(hiddenLineCount > 0 ? `PgDn ${hiddenCountText} more` : '', viewport),
    ...footer,
  ]
  return (
    <Box flexDirection="column" width={viewport.width}>
      {lines.map((line, index) => (
        <Text key={index} wrap="truncate-end">
          {line || ' '}
        </Text>
      ))}
    </Box>
  )
}
