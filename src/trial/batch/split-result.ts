import { MAIN_FILE } from '../configuration/model.ts'
import type { ParsedPlan } from '../plan/parse-plan.ts'
import { isUnmarkedSensitiveOutput, splitErrorReports } from '../process/diagnostics.ts'
import { isProviderFailure } from '../process/faults.ts'
import type { SandboxFailure } from '../process/sandbox.ts'
import { MEMBER_NAME_PREFIX, type MergedJob } from './merge-jobs.ts'

const MEMBER_NAME = new RegExp(`${MEMBER_NAME_PREFIX}(\\d+)`, 'g')
const MEMBER_ADDRESS = new RegExp(`^module\\.${MEMBER_NAME_PREFIX}(\\d+)\\.?`)
const ERROR_POSITION = new RegExp(`^ {2}on (?:${MEMBER_NAME_PREFIX}(\\d+)/)?(\\S+) line (\\d+)`, 'm')
/** Errors whose wording or position depends on whether the module is the root module. */
const CALLER_DEPENDENT_ERROR = /^Error: Invalid value for (input )?variable|\b(root|child|calling|parent)\s+module\b/

/**
 * What a failed batch shows of one job. `unaffected`: it has no error so far. `suspect`: it may have caused an error,
 * and only a separate run gives its result.
 */
export type MemberOutcome = SandboxFailure | 'unaffected' | 'suspect'

/** Returns the plan of each of the `jobCount` jobs, with the addresses of a separate run. */
export function splitPlan({ changes }: ParsedPlan, jobCount: number): ParsedPlan[] {
  const plans = Array.from({ length: jobCount }, (): ParsedPlan => ({ changes: [] }))
  for (const change of changes) {
    plans[Number(MEMBER_ADDRESS.exec(change.address)![1])]!.changes.push({
      ...change,
      address: change.address.replace(MEMBER_ADDRESS, ''),
      stateAddress: change.stateAddress.replace(MEMBER_ADDRESS, ''),
      module: change.module!.replace(MEMBER_ADDRESS, '') || undefined,
    })
  }
  return plans
}

/** Returns `report` as a separate run of the job at `index` prints it, or undefined if that is not certain. */
function convertToSeparateReport(report: string, index: number): string | undefined {
  const name = `${MEMBER_NAME_PREFIX}${index}`
  const separateReport = report.replace(new RegExp(`module\\.${name}\\.(?=\\w)|${name}/`, 'g'), '')
  return separateReport.includes(MEMBER_NAME_PREFIX) || CALLER_DEPENDENT_ERROR.test(report) ? undefined : separateReport
}

/** Returns the jobs that may have caused `report`, and its text in a separate run if that is certain. */
function attributeReport(report: string, { blocksByLine }: MergedJob): { indexes: number[]; separateReport?: string } {
  const [position, memberIndex, , lineNumber] = ERROR_POSITION.exec(report) ?? []
  if (!position) return { indexes: Array.from(report.matchAll(MEMBER_NAME), ([, index]) => Number(index)) }
  if (memberIndex)
    return { indexes: [Number(memberIndex)], separateReport: convertToSeparateReport(report, Number(memberIndex)) }
  const { memberIndexes: indexes = [], memberLineNumber } = blocksByLine[Number(lineNumber) - 1] ?? {}
  if (!memberLineNumber || !isUnmarkedSensitiveOutput({ message: report.replace('Error: ', '') })) return { indexes }
  return { indexes, separateReport: report.replace(position, `  on ${MAIN_FILE} line ${memberLineNumber}`) }
}

/** Terraform lists the errors of the root module first, by line. */
function joinInSeparateOrder(reports: string[]): string {
  const getRank = (report: string): number => {
    const [, , path, lineNumber] = ERROR_POSITION.exec(report)!
    return path === MAIN_FILE ? Number(lineNumber) : Number.MAX_SAFE_INTEGER
  }
  return reports.toSorted((first, second) => getRank(first) - getRank(second)).join('\n')
}

/** Returns the outcome of each of the `jobCount` jobs, or undefined if an error may belong to any of them. */
export function splitFailure(
  { errors, isLoadFailure }: SandboxFailure,
  mergedJob: MergedJob,
  jobCount: number,
): MemberOutcome[] | undefined {
  const attributions = splitErrorReports(errors).map((report) => attributeReport(report, mergedJob))
  // A provider that crashes fails the pending requests of every job.
  if (isProviderFailure(errors) || attributions.some(({ indexes }) => indexes.length === 0)) return undefined
  const outcomes = Array.from({ length: jobCount }, (_, index): MemberOutcome => {
    const reports = attributions.flatMap(({ indexes, separateReport }) =>
      indexes.includes(index) ? [separateReport] : [],
    )
    if (reports.length === 0) return 'unaffected'
    const isCertain = !isLoadFailure && reports.every((report) => report !== undefined)
    return isCertain ? { errors: joinInSeparateOrder(reports) } : 'suspect'
  })
  return outcomes.every((outcome) => outcome === 'unaffected') ? undefined : outcomes
}
