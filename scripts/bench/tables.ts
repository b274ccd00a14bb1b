import { renderMarkdownTable } from '../markdown-table.ts'
import type { Benchmark, GoalBenchmark } from './goals.ts'
import type { TimingSummary } from './measure.ts'

export interface BenchmarkResult<Kind extends Benchmark> {
  row: Kind
  /** Undefined if a run failed its check. */
  summaries?: TimingSummary[]
}

const FAILED = 'Failed'

export function formatByteSize(bytes: number): string {
  if (bytes >= 1e9) return `${Number((bytes / 1e9).toFixed(2))} GB`
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.round(bytes / 1e3)} kB`
}

const formatSeconds = ({ seconds }: TimingSummary): string => `${seconds.toFixed(2)} s`

export const formatTimingRange = (summary: TimingSummary): string =>
  `${summary.label}: ${formatSeconds(summary)} (${summary.minSeconds.toFixed(2)} to ${summary.maxSeconds.toFixed(2)})`

/** `ratio` is rounded unfavourably, so that a missed goal never prints as the goal's own value. */
function compareWithGoal(
  { goal }: GoalBenchmark,
  measured: TimingSummary,
  baseline: TimingSummary,
): { ratio: string; isMet: boolean } {
  if ('minSpeedup' in goal) {
    const factor = baseline.seconds / measured.seconds
    return { ratio: `${(Math.floor(factor * 10) / 10).toFixed(1)}× as fast`, isMet: factor >= goal.minSpeedup }
  }
  const factor = measured.seconds / baseline.seconds
  return {
    ratio: `${(Math.ceil(factor * 10) / 10).toFixed(1)}× the time, ${formatByteSize(measured.peakBytes!)}`,
    isMet: factor <= goal.maxTimeRatio && measured.peakBytes! < goal.peakBytes,
  }
}

function formatGoal({ goal }: GoalBenchmark): string {
  if ('minSpeedup' in goal) return `${goal.minSpeedup}× as fast`
  return `At most ${goal.maxTimeRatio}×, under ${formatByteSize(goal.peakBytes)}`
}

function formatGoalCells({ row, summaries: [measured, baseline] = [] }: BenchmarkResult<GoalBenchmark>): string[] {
  if (!measured || !baseline) return [FAILED, '', '', '']
  return [
    formatSeconds(measured),
    baseline.label,
    formatSeconds(baseline),
    compareWithGoal(row, measured, baseline).ratio,
  ]
}

/** One line for each goal that the run misses. */
export function listMissedGoals(results: BenchmarkResult<GoalBenchmark>[]): string[] {
  return results.flatMap(({ row, summaries: [measured, baseline] = [] }) =>
    measured && baseline && compareWithGoal(row, measured, baseline).isMet
      ? []
      : `${row.name} misses its goal: ${formatGoal(row)}`,
  )
}

function formatTimingCells({ summaries }: BenchmarkResult<Benchmark>): string[] {
  return summaries?.flatMap((summary) => [summary.label, formatSeconds(summary)]) ?? ['', FAILED]
}

function renderTable<Result extends BenchmarkResult<Benchmark>>(
  headings: string[],
  results: Result[],
  formatCells: (result: Result) => string[],
): string {
  const header = ['Row', 'Work', ...headings]
  const body = results.map((result) => [`\`${result.row.name}\``, result.row.description, ...formatCells(result)])
  return results.length > 0 ? renderMarkdownTable(header, body) : ''
}

/** Renders the results as the Markdown tables of docs/performance.md. */
export function renderBenchmarkResults(
  machineDescription: string,
  goals: BenchmarkResult<GoalBenchmark>[],
  timings: BenchmarkResult<Benchmark>[],
): string {
  const parts = [
    machineDescription,
    renderTable(['Time', 'Baseline', 'Its time', 'Ratio'], goals, formatGoalCells),
    renderTable(['Small input', 'Time', 'Large input', 'Time'], timings, formatTimingCells),
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}
