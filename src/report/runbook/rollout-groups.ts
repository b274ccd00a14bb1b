import { groupByKey } from '../../lists.ts'
import type { Report, RolloutEnvironment, RootReport, RootRollout } from '../../planner/result.ts'
import { type CatalogProvider, parseCatalogProvider, PRIMARY_PROVIDER } from '../../providers.ts'
import { selectUniqueName } from '../../unique-name.ts'
import { getTargetRelease, type ReleaseDetails } from '../release-details.ts'
import { toFileNamePart } from './shell-names.ts'

export interface RolloutRoot {
  report: RootReport
  provider: CatalogProvider
  rollout: RootRollout
  target: ReleaseDetails
}

/** One environment of one root: the unit that has a state. */
export interface RolloutDeployment {
  root: RolloutRoot
  environment: RolloutEnvironment
  label: string
  /** Unique in the runbook, and safe in a file name. */
  id: string
}

/** The roots that one `patch` run upgrades. */
export interface RolloutGroup {
  roots: [RolloutRoot, ...RolloutRoot[]]
  deployments: RolloutDeployment[]
}

export interface RolloutStep {
  /** Counted from 1 across all groups. */
  number: number
  group: RolloutGroup
  /** The index among the steps of `group`. */
  index: number
  isLast: boolean
  kind: RootRollout['steps'][number]['kind']
}

/** The words that name an environment, least critical first. Undefined stands for any other name. */
const STAGE_PATTERNS = [
  'sandbox|sbx|dev(elopment)?',
  'test(ing)?|tst|qa|non-?prod',
  undefined,
  'stag(e|ing)|stg|uat|pre-?prod',
  'prod(uction)?|prd',
]

function getStageRank(label: string): number {
  const matchesStage = (pattern?: string): boolean =>
    !!pattern && new RegExp(`(?<![a-z])(${pattern})(?![a-z])`, 'i').test(label)
  // A name with two stages, such as `prod/dev-tools`, takes the more critical one.
  const rank = /(non|pre)-prod/i.test(label)
    ? STAGE_PATTERNS.findIndex(matchesStage)
    : STAGE_PATTERNS.findLastIndex(matchesStage)
  return rank < 0 ? STAGE_PATTERNS.indexOf(undefined) : rank
}

/** A report of version 0.1.0 has no `rollout`, so the program and the variable files are not known. */
function createDefaultRollout(report: Report, root: RootReport, version: string): RootRollout {
  const { path, current, environments, recommendation, sharesModulesWith } = root
  const versions = version === current.version ? [] : (recommendation?.path ?? [version])
  return {
    group: report.base === undefined ? `${[path, ...sharesModulesWith].sort()[0]} ${versions.join()}` : '',
    steps: versions.map((stepVersion) => ({
      version: stepVersion,
      kind: report.base === undefined ? 'upgrade' : 'committed',
    })),
    patchArguments: versions.length > 1 ? ['--stepwise'] : [],
    copiesModules: false,
    program: 'terraform',
    isTerragrunt: false,
    lockedAddress: current.source === 'lock' ? 'hashicorp/azurerm' : undefined,
    needsPlatformChecksums: false,
    hasOtherProviders: true,
    environments: environments.map(({ name }) => ({
      name,
      unknownSelector: environments.length > 1 ? 'workspace' : undefined,
      variableFiles: [],
      variableNames: [],
    })),
    followUps: [],
  }
}

export function listRolloutRoots(report: Report): RolloutRoot[] {
  return report.roots.map((root) => {
    const target = getTargetRelease(root)
    const provider = root.provider ? parseCatalogProvider(root.provider) : PRIMARY_PROVIDER
    return {
      report: root,
      provider,
      target,
      rollout: root.rollout ?? createDefaultRollout(report, root, target.version),
    }
  })
}

function listDeployments(root: RolloutRoot, usedIds: Set<string>): RolloutDeployment[] {
  const { path } = root.report
  return root.rollout.environments.map((environment) => {
    const { name } = environment
    const label = name === 'default' && root.rollout.environments.length === 1 ? path : `${path} (${name})`
    const preferredId = toFileNamePart(label).toLowerCase()
    const id = selectUniqueName(preferredId, '-', (other) => usedIds.has(other))
    usedIds.add(id)
    return { root, environment, label: path === '.' ? (label === path ? 'this root' : name) : label, id }
  })
}

/** Orders the steps of the roots that are not unsafe, so that production comes last. */
export function listRolloutSteps(roots: RolloutRoot[]): RolloutStep[] {
  const usedIds = new Set<string>()
  const getRank = ({ label }: RolloutDeployment): number => getStageRank(label)
  const getGroupRank = ({ deployments }: RolloutGroup): number => Math.max(...deployments.map(getRank))
  const includedRoots = roots.filter(({ target, rollout }) => target.verdict !== 'unsafe' && rollout.steps.length > 0)
  return groupByKey(includedRoots, ({ rollout }) => rollout.group)
    .map((members) => ({
      roots: members,
      deployments: members.flatMap((root) => listDeployments(root, usedIds)).sort((a, b) => getRank(a) - getRank(b)),
    }))
    .sort((a, b) => getGroupRank(a) - getGroupRank(b))
    .flatMap((group) =>
      group.roots[0].rollout.steps.map(({ kind }, index, steps) => ({
        group,
        index,
        kind,
        isLast: index === steps.length - 1,
      })),
    )
    .map((step, index) => ({ ...step, number: index + 1 }))
}

/** The release of `root` after step `index` of its group; for -1, the release in use. */
export function getStepVersion({ report, rollout }: RolloutRoot, index: number): string {
  return rollout.steps[index]?.version ?? report.current.version
}
