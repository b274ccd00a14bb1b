import { compareText, groupByKey, removeDuplicates } from '../../lists.ts'
import type { Waiver } from '../../matrix/entries/model.ts'
import { FAILED_PLAN_ID } from '../../verdict/finding-ids.ts'
import { findRepositoryRoot, getRelativePath } from '../../workspace/files/paths.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import { findWaiver } from '../findings/ranged-findings.ts'
import type { Finding } from '../result.ts'
import type { PlanFinding } from './model.ts'
import { locateAddress, type PlanRoot } from './plan-root.ts'

export interface PlanFindingOptions {
  root: PlanRoot
  waivers: Waiver[]
  releases: Finding['releases']
  /** The file of a finding if `root` has no configuration. */
  fallbackFile: string
}

/** A pipeline runs in the root or at the top of the repository, so a waiver's `root` may be relative to either. */
function selectRootWaivers({ root, waivers }: PlanFindingOptions): Waiver[] {
  const paths = [root.path, getRelativePath(findRepositoryRoot(root.directory), root.directory)]
  return waivers
    .filter((waiver) => waiver.id !== FAILED_PLAN_ID && paths.includes(waiver.root ?? root.path))
    .map((waiver) => ({ ...waiver, root: root.path }))
}

/** Applies waivers to `findings` and locates them. The instances of one block share a finding with the same text. */
export function createPlanReportFindings(findings: PlanFinding[], options: PlanFindingOptions): Finding[] {
  const { root, releases, fallbackFile } = options
  const waivers = selectRootWaivers(options)
  const waivedFindings = findings.map((finding) => ({
    ...finding,
    waiver: findWaiver(finding.id, finding.address ? [finding.address] : [], { waivers, root })?.reason,
  }))
  const groups = groupByKey(waivedFindings, ({ id, title, impact, certainty, detail, waiver, address = '' }) =>
    JSON.stringify([id, title, impact, certainty, detail, waiver, getBlockAddress(address)]),
  )
  return groups
    .map((group, index): Finding => {
      const { address, impact, ...finding } = group[0]
      const location = locateAddress(root, address)
      const { line = 1, column = 1, endLine = line, endColumn = 1 } = location ?? {}
      return {
        key: `${finding.id} ${index + 1}`,
        certainty: impact === 'unsafe' ? 'certain' : 'possible',
        ...{ class: 'blocks', settledBy: [], isInferred: false, sources: [] },
        ...finding,
        impact: finding.waiver === undefined ? impact : 'waived',
        file: location ? getRelativePath(process.cwd(), location.file) : fallbackFile,
        ...{ line, column, endLine, endColumn, releases },
        addresses: removeDuplicates(group.flatMap((member) => member.address ?? [])),
        environments: [],
        affectsCurrent: false,
      }
    })
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line)
}
