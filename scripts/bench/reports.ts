import type { Report } from '../../src/planner/result.ts'
import type { ReportFormat } from '../../src/report/formats/render-report.ts'
import { type CliProbeOptions, createCliProbe, VERDICT_EXIT_CODES } from './cli-probes.ts'
import type { BenchmarkFixtures } from './fixtures.ts'
import { KNOWN_FAULT_ID } from './generate/log.ts'
import { SINGLE_ROOT } from './generate/repository.ts'
import type { BenchmarkCase } from './measure.ts'

export const formatRootCount = (rootCount: number): string =>
  rootCount === 1 ? '1 root' : `${rootCount.toLocaleString('en')} roots`

function isTextReportComplete(stdout: string, rootCount: number): boolean {
  const title =
    rootCount === 1 ? new RegExp(`azurerm ${SINGLE_ROOT.release}`) : new RegExp(`\\b${rootCount} roots, \\d+ at risk`)
  return title.test(stdout.replace(/(?<=\d),(?=\d)/g, '')) && stdout.includes('Recommended')
}

function isJsonReportComplete(stdout: string, rootCount: number): boolean {
  const report: Report = JSON.parse(stdout)
  return report.roots.filter(({ releases }) => releases.length > 0).length === rootCount
}

/** An unreadable root gives exit code 2, so for the formats that list only findings, one known finding suffices. */
const COMPLETENESS_CHECKS: Record<ReportFormat, (stdout: string, rootCount: number) => boolean> = {
  text: isTextReportComplete,
  markdown: (stdout, rootCount) =>
    rootCount === 1 ? stdout.includes(`| ${SINGLE_ROOT.release}`) : stdout.includes(` ${rootCount} roots`),
  runbook: (stdout, rootCount) => stdout.match(/^\| /gm)?.length === rootCount + 1,
  json: isJsonReportComplete,
  junit: (stdout, rootCount) => stdout.split('<testcase ').length - 1 === rootCount,
  sarif: (stdout) =>
    JSON.parse(stdout).runs[0].results.some(({ ruleId }: { ruleId: string }) => ruleId === KNOWN_FAULT_ID),
  github: (stdout) => stdout.includes(`::error title=aks-upgrade ${KNOWN_FAULT_ID}`),
}

/** Returns the case that runs `report --trial none` on a repository of `rootCount` roots. */
export async function prepareReportCase(
  fixtures: BenchmarkFixtures,
  rootCount: number,
  { format = 'text', measuresMemory }: { format?: ReportFormat } & Pick<CliProbeOptions, 'measuresMemory'> = {},
): Promise<BenchmarkCase> {
  const probe = createCliProbe(fixtures, {
    args: ['report', '--trial', 'none', '--format', format],
    cwd: await fixtures.getRepository(rootCount),
    exitCodes: VERDICT_EXIT_CODES,
    isComplete: (stdout) => COMPLETENESS_CHECKS[format](stdout, rootCount),
    measuresMemory,
  })
  return { label: formatRootCount(rootCount), probe }
}
