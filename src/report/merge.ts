import { isDeepStrictEqual } from 'node:util'
import { UserError } from '../errors.ts'
import { formatTruncatedList } from '../format-text.ts'
import { groupByKey, removeDuplicates, sortByPath } from '../lists.ts'
import type { Report } from '../planner/result.ts'
import { MAX_SHARD_COUNT } from '../planner/shard.ts'
import { readDataTextFile, tryParseJson } from '../workspace/files/text-file.ts'
import { migrateRootReport } from './migrate-report.ts'
import { reportSchema } from './schema.ts'

interface ShardReportFile {
  file: string
  report: Report
}

/** The report fields that must be equal in every shard of one run. */
const SHARED_FIELDS = ['matrix', 'directory', 'to', 'base', 'assumesEdits'] as const

function readReport(file: string): Report {
  const throwInvalidReport = (cause: string): never => {
    throw new UserError(`This is not a report: ${cause}.`, 'Give files written by aks-upgrade report --format json.', {
      file,
    })
  }
  // Like state, a report can be large, and PowerShell saves it as UTF-16.
  const value = tryParseJson(readDataTextFile(file)) ?? throwInvalidReport('it is not valid JSON')
  const [issue] = reportSchema.safeParse(value).error?.issues ?? []
  return issue ? throwInvalidReport(`${issue.path.join('.') || 'the top level'}: ${issue.message}`) : (value as Report)
}

function checkShards(shardFiles: ShardReportFile[], first: ShardReportFile): void {
  const getShard = ({ report }: ShardReportFile): NonNullable<Report['shard']> => report.shard ?? { index: 1, count: 1 }
  const { count } = getShard(first)
  for (const shardFile of shardFiles) {
    const shard = getShard(shardFile)
    if (shard.count <= MAX_SHARD_COUNT && shard.index <= shard.count) continue
    throw new UserError(
      `This report claims to be shard ${shard.index} of ${shard.count}, which --shard does not allow.`,
      `Give reports written with --shard I/N, with I from 1 to N and N at most ${MAX_SHARD_COUNT}.`,
      { file: shardFile.file },
    )
  }
  for (const shardFile of shardFiles) {
    const differingField = SHARED_FIELDS.find((name) => !isDeepStrictEqual(shardFile.report[name], first.report[name]))
    if (differingField || getShard(shardFile).count !== count) {
      const cause = `Its ${differingField ? `"${differingField}"` : 'number of shards'} differs from that of ${first.file}.`
      throw new UserError(cause, 'Run every shard with the same version of aks-upgrade and the same flags.', {
        file: shardFile.file,
      })
    }
  }
  for (const [shardFile, duplicate] of groupByKey(shardFiles, (shardFile) => String(getShard(shardFile).index))) {
    if (!duplicate) continue
    const cause = `Shard ${getShard(shardFile).index} of ${count} is also in ${shardFile.file}.`
    throw new UserError(cause, 'Give each shard once.', { file: duplicate.file })
  }
  const presentIndexes = new Set(shardFiles.map((shardFile) => getShard(shardFile).index))
  const missingIndexes = Array.from({ length: count }, (_, index) => index + 1).filter(
    (index) => !presentIndexes.has(index),
  )
  if (missingIndexes.length > 0) {
    throw new UserError(
      `Of ${count} shards, these are missing: ${formatTruncatedList(missingIndexes.map(String), 10)}.`,
      'Check that their jobs ran and saved their reports.',
    )
  }
}

export function mergeReportFiles(files: string[]): Report {
  const shardFiles = files.map((file) => ({ file, report: readReport(file) }))
  checkShards(shardFiles, shardFiles[0]!)
  const reports = shardFiles.map(({ report }) => report).sort((a, b) => (a.shard?.index ?? 0) - (b.shard?.index ?? 0))
  const roots = sortByPath(reports.flatMap((report) => report.roots.map(migrateRootReport)))
  if (roots.length === 0 && reports.every(({ unreadable }) => unreadable.length === 0)) {
    throw new UserError(
      'No report holds a root, so nothing was judged.',
      'Give the report of every shard, from a run in the directory of your Terraform code.',
    )
  }
  const duplicateRoot = roots.find((root, index) => root.path === roots[index + 1]?.path)
  if (duplicateRoot)
    throw new UserError(`The root ${duplicateRoot.path} is in two shards.`, 'Run every shard on the same commit.')
  const { shard, ...sharedFields } = reports[0]!
  return {
    ...sharedFields,
    roots,
    unreadable: sortByPath(reports.flatMap((report) => report.unreadable)),
    notes: removeDuplicates(reports.flatMap((report) => report.notes)),
  }
}
