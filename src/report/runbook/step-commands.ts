// The commands of a runbook, for a POSIX shell in the workspace directory.
import { posix } from 'node:path'
import { removeDuplicates } from '../../lists.ts'
import type { ProviderInstallationStep } from '../../planner/patches/installation.ts'
import { LOCK_FILE } from '../../workspace/files/file-names.ts'
import { formatProgram, listInitCommands, needsLockBackup } from '../terminal/next-commands.ts'
import { quoteShellArgument, quoteShellPath } from '../terminal/shell-quoting.ts'
import { getStepVersion, type RolloutDeployment, type RolloutRoot, type RolloutStep } from './rollout-groups.ts'
import { toShellVariablePart } from './shell-names.ts'

const WORK_VARIABLE = 'ROLLOUT'
export const COMMIT_VARIABLE = 'UPGRADE_COMMIT'

/** An unset variable stops the command, rather than selecting another state or path. */
function formatRequiredVariable(name: string): string {
  return `\${${name}:?}`
}

/** `name` must need no quoting. */
function formatWorkFile(name: string): string {
  return `"${formatRequiredVariable(WORK_VARIABLE)}/${name}"`
}

function formatDeploymentFile({ number }: RolloutStep, { id }: RolloutDeployment, extension: string): string {
  return formatWorkFile(`${number}-${id}.${extension}`)
}

export function getSelectorVariable({ environment, id }: RolloutDeployment): string | undefined {
  return environment.unknownSelector && toShellVariablePart(environment.unknownSelector) + `_${toShellVariablePart(id)}`
}

export function getValueVariable({ root, id }: RolloutDeployment, name: string): string {
  const prefix = root.rollout.environments.length > 1 ? `VAR_${toShellVariablePart(id)}` : 'TF_VAR'
  return `${prefix}_${name.replace(/\W/g, '_')}`
}

export function listSetupCommands(workspaceDirectory: string): string[] {
  const subdirectory = workspaceDirectory === '.' ? '' : `/${quoteShellArgument(workspaceDirectory)}`
  return [
    `cd "$(git rev-parse --show-toplevel)"${subdirectory}`,
    `${WORK_VARIABLE}="$(mktemp -d ~/aks-upgrade-rollout.XXXXXX)"`,
    `echo "$${WORK_VARIABLE}"`,
  ]
}

function toInstallation(
  { report, provider, rollout, target }: RolloutRoot,
  fields: Partial<ProviderInstallationStep>,
): ProviderInstallationStep {
  return {
    ...rollout,
    provider,
    directory: report.path,
    version: target.version,
    environmentNames: [],
    workspaceNames: [],
    movesDependencies: target.moduleMoves !== undefined || target.providerMoves !== undefined,
    // The new version of a module may use any provider.
    hasOtherProviders: rollout.hasOtherProviders || target.moduleMoves !== undefined,
    // An `init` on the other release may have left a lock file that the repository does not hold.
    hasEarlierStep: true,
    hasLaterStep: false,
    ...fields,
  }
}

function listRootInitCommands(root: RolloutRoot, fields: Partial<ProviderInstallationStep>): string[] {
  const hasUnknownBackend = root.rollout.environments.some(
    ({ unknownSelector }) => unknownSelector === 'backend-config',
  )
  return listInitCommands(toInstallation(root, fields), hasUnknownBackend ? ['-backend=false'] : [])
}

/** Formats a command of Terraform or OpenTofu that runs against the state of `deployment`. */
function formatDeploymentCommand(deployment: RolloutDeployment, args: string): string {
  const { root, environment } = deployment
  const workspace =
    environment.unknownSelector === 'workspace'
      ? `"${formatRequiredVariable(getSelectorVariable(deployment)!)}"`
      : environment.workspace && quoteShellArgument(environment.workspace)
  const program = formatProgram({ ...root.rollout, directory: root.report.path })
  return [workspace && `TF_WORKSPACE=${workspace}`, program, root.rollout.isTerragrunt && 'run --', args]
    .filter(Boolean)
    .join(' ')
}

function listBackendCommands(deployment: RolloutDeployment): string[] {
  if (deployment.environment.unknownSelector !== 'backend-config') return []
  const backendConfig = formatRequiredVariable(getSelectorVariable(deployment)!)
  const lockFlag = deployment.root.rollout.lockedAddress ? ' -lockfile=readonly' : ''
  return [formatDeploymentCommand(deployment, `init -reconfigure${lockFlag} -backend-config="${backendConfig}"`)]
}

function listPlanCommands(step: RolloutStep, deployment: RolloutDeployment, extension: string): string[] {
  const { root, environment } = deployment
  // Terragrunt runs Terraform in a cache directory, where a relative path would not resolve.
  const formatFile = (path: string): string =>
    root.rollout.isTerragrunt
      ? `"$PWD"/${quoteShellArgument(posix.join(root.report.path, path))}`
      : quoteShellArgument(path)
  const planFile = formatDeploymentFile(step, deployment, extension)
  const planArguments = [
    'plan',
    ...environment.variableFiles.map((path) => `-var-file=${formatFile(path)}`),
    ...environment.variableNames.map(
      (name) => `-var ${quoteShellArgument(`${name}=`)}"${formatRequiredVariable(getValueVariable(deployment, name))}"`,
    ),
    `-out=${planFile}`,
  ]
  return [
    formatDeploymentCommand(deployment, planArguments.join(' ')),
    formatDeploymentCommand(
      deployment,
      `show -json ${planFile} > ${formatDeploymentFile(step, deployment, `${extension}.json`)}`,
    ),
  ]
}

function formatCheckCommand(
  step: RolloutStep,
  deployment: RolloutDeployment,
  extension: string,
  flags: string,
): string {
  const { report, rollout } = deployment.root
  const matrixArguments = rollout.patchArguments.filter((argument) => argument.startsWith('--matrix '))
  const planFile = formatDeploymentFile(step, deployment, `${extension}.json`)
  // The releases that `check` takes are those of the primary provider.
  const releaseFlags = report.provider === undefined ? [flags] : []
  return [
    'aks-upgrade check',
    planFile,
    '--root',
    quoteShellPath(report.path),
    ...releaseFlags,
    ...matrixArguments,
  ].join(' ')
}

function formatPatchDirectory({ number, index }: RolloutStep): string {
  return formatWorkFile(`${number - index}-patches`)
}

export function formatPatchCommand(step: RolloutStep): string {
  const { roots } = step.group
  const [{ rollout, target }] = roots
  return [
    'aks-upgrade patch',
    ...roots.map(({ report }) => `--root ${quoteShellPath(report.path)}`),
    `--to ${quoteShellArgument(target.version)}`,
    ...removeDuplicates(roots.flatMap((root) => root.rollout.patchArguments)),
    ...(rollout.copiesModules ? ['--copy-shared-modules'] : []),
    `--out ${formatPatchDirectory(step)}`,
  ].join(' ')
}

interface LockFileCopy {
  path: string
  backup: string
}

function createLockFileCopy(rootPath: string, backupName: string): LockFileCopy {
  return { path: quoteShellPath(posix.join(rootPath, LOCK_FILE)), backup: formatWorkFile(backupName) }
}

/** Git may ignore a lock file, and `git revert` then leaves it on the new release. */
function listLockFileCopies(step: RolloutStep): LockFileCopy[] {
  return step.group.roots.flatMap(({ report, rollout }, index) =>
    rollout.lockedAddress && step.kind !== 'committed' && !(step.index === 0 && report.current.ref)
      ? createLockFileCopy(report.path, `${step.number}-lock-${index + 1}.hcl`)
      : [],
  )
}

/** The lock files that `init` may rewrite in step `number`. The next patch applies to them as they were before. */
function listPatchedLockFileCopies({ group }: RolloutStep, number: number): LockFileCopy[] {
  return group.roots.flatMap((root, index) =>
    needsLockBackup(toInstallation(root, { hasLaterStep: true }))
      ? createLockFileCopy(root.report.path, `${number}-patched-lock-${index + 1}.hcl`)
      : [],
  )
}

/** The commands that apply the patch of `step`, install its release and commit it. */
export function listPreparationCommands(step: RolloutStep): string[] {
  const { roots } = step.group
  const initCommands = roots.flatMap((root) =>
    listRootInitCommands(root, { version: getStepVersion(root, step.index), hasLaterStep: !step.isLast }),
  )
  if (step.kind === 'committed') return initCommands
  const version = getStepVersion(roots[0], step.index)
  const subject =
    step.kind === 'migration' ? 'Migrate removed resource types' : `Upgrade ${roots[0].provider.name} to ${version}`
  // Only the files of the patch are committed: `git add --all` could add a state or a plan.
  const copyPattern = quoteShellArgument(`:(top)*-${roots[0].target.version}*/*`)
  return [
    ...listLockFileCopies(step).map(({ path, backup }) => `cp ${path} ${backup}`),
    ...(step.index > 0 ? listPatchedLockFileCopies(step, step.number - 1) : []).map(
      ({ path, backup }) => `cp ${backup} ${path}`,
    ),
    `git -C "$(git rev-parse --show-toplevel)" apply ${formatPatchDirectory(step)}/${String(step.index + 1).padStart(4, '0')}-*.patch`,
    ...(roots[0].rollout.copiesModules
      ? [
          `git ls-files -z --others --exclude-standard -- ${copyPattern} ':(top,exclude)*.terra[fg]*/*' | git update-index --add -z --stdin`,
        ]
      : []),
    ...(step.isLast ? [] : listPatchedLockFileCopies(step, step.number)).map(
      ({ path, backup }) => `cp ${path} ${backup}`,
    ),
    ...initCommands,
    "git add --update -- :/ ':(top,exclude)*.tfstate*'",
    `git commit -m ${quoteShellArgument(subject)}`,
    `git rev-parse HEAD > ${formatWorkFile(`${step.number}.commit`)}`,
  ]
}

/** A second run keeps the first backup, since the state may have been upgraded in between. */
export function listBackupAndPlanCommands(step: RolloutStep, deployment: RolloutDeployment): string[] {
  const backup = formatDeploymentFile(step, deployment, 'tfstate')
  return [
    ...listBackendCommands(deployment),
    `(test -s ${backup} || ${formatDeploymentCommand(deployment, `state pull > ${backup}`)})`,
    ...listPlanCommands(step, deployment, 'plan'),
  ]
}

export function listCheckAndApplyCommands(step: RolloutStep, deployment: RolloutDeployment): string[] {
  const [from, to] = [step.index - 1, step.index].map((index) =>
    quoteShellArgument(getStepVersion(deployment.root, index)),
  )
  return [
    formatCheckCommand(step, deployment, 'plan', `--from ${from} --to ${to}`),
    formatDeploymentCommand(deployment, `apply ${formatDeploymentFile(step, deployment, 'plan')}`),
  ]
}

/** Whether a commit that the runbook does not make holds the pin of `step`. */
export function hasOutsideCommit({ kind, index, group }: RolloutStep): boolean {
  return kind === 'committed' || (index === 0 && group.roots.some(({ report }) => report.current.ref !== undefined))
}

export function listRevertCommands(step: RolloutStep): string[] {
  const commits = [
    ...(step.kind === 'committed' ? [] : [`"$(cat ${formatWorkFile(`${step.number}.commit`)})"`]),
    ...(hasOutsideCommit(step) ? [`"${formatRequiredVariable(COMMIT_VARIABLE)}"`] : []),
  ]
  return [
    ...commits.map((commit) => `git revert --no-edit ${commit}`),
    ...listLockFileCopies(step).map(({ path, backup }) => `cp ${backup} ${path}`),
    // An earlier step's lock file must stay as its patch wrote it, so that this patch can be reverted too.
    ...step.group.roots.flatMap((root) =>
      listRootInitCommands(root, { needsPlatformChecksums: false, hasLaterStep: step.index > 0 }),
    ),
  ]
}

/** The upgraded state is saved first, so that the rollback can itself be undone. */
export function listRestoreCommands(step: RolloutStep, deployment: RolloutDeployment): string[] {
  const upgradedState = `"$(mktemp ${formatDeploymentFile(step, deployment, 'upgraded.XXXXXX')})"`
  const version = quoteShellArgument(getStepVersion(deployment.root, step.index - 1))
  return [
    ...listBackendCommands(deployment),
    formatDeploymentCommand(deployment, `state pull > ${upgradedState}`),
    formatDeploymentCommand(deployment, `state push -force ${formatDeploymentFile(step, deployment, 'tfstate')}`),
    ...listPlanCommands(step, deployment, 'rollback'),
    formatCheckCommand(step, deployment, 'rollback', `--to ${version}`),
  ]
}
