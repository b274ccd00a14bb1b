import { useEffect, useState } from 'react'
import type { TextStyle } from '../report/terminal/text-layout.ts'
import type { PlannerSnapshot } from './session.ts'

const SPINNER_FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const TICK_MILLISECONDS = 100

/** Returns a spinner line for the running task and the lines of its progress, or undefined if `busy` is. */
export function useBusyLines(busy: PlannerSnapshot['busy'], { palette }: TextStyle): string[] | undefined {
  const [tick, setTick] = useState(0)
  const isBusy = busy !== undefined
  useEffect(() => {
    if (!isBusy) return
    const timer = setInterval(() => setTick((count) => count + 1), TICK_MILLISECONDS)
    return () => clearInterval(timer)
  }, [isBusy])
  if (!busy) return undefined

  const { label, startTime, progress } = busy
  const spinner = palette.cyan(SPINNER_FRAMES[tick % SPINNER_FRAMES.length]!)
  const seconds = Math.floor((performance.now() - startTime) / 1000)
  const progressLines = [
    progress.formatSummary() ?? '',
    ...progress.formatTrialLines((trial, stage) => `${spinner} ${trial}  ${palette.dim(stage)}`),
  ]
  return [
    `${spinner} ${label}…${seconds > 0 ? palette.dim(` ${seconds} s`) : ''}`,
    ...progressLines.map((line) => `  ${line}`),
  ]
}
