import { join, relative, resolve } from 'node:path'
import { formatTruncatedList } from '../../format-text.ts'
import { removeDuplicates } from '../../lists.ts'
import type { ProviderInstallationStep } from '../../planner/patches/installation.ts'
import { escapeSingleLine } from './escape-text.ts'
import { quoteShellArgument, quoteShellPath } from './shell-quoting.ts'
import { isOlderVersion } from '../../rewrite/pins/constraints.ts'
import { LOCK_FILE } from '../../workspace/files/file-names.ts'

const AMD64_PLATFORMS = ['darwin_amd64', 'linux_amd64', 'windows_amd64']
const ARM64_PLATFORMS = ['darwin_arm64', 'linux_arm64']
const REMOVE_LOCK_FILE_SCRIPT = 'fs.rmSync(process.argv[1],{force:true})'
const BACK_UP_LOCK_SCRIPT = 'f=process.argv[1];fs.copyFileSync(f,f+`.backup`)'
const RESTORE_LOCK_SCRIPT = 'f=process.argv[1];fs.renameSync(f+`.backup`,f)'

/** Removes the entry of `providerName` from a lock file. Node.js is the one interpreter that every user's platform has. */
function formatUnlockScript(providerName: string): string {
  const pattern = String.raw`/^provider \S+\/${providerName}\W [^}]*}\s*/gm`
  return `f=process.argv[1];fs.existsSync(f)&&fs.writeFileSync(f,String(fs.readFileSync(f)).replace(${pattern},\`\`))`
}

/** Quotes `path` for the shell, as relative to `directory` or as absolute, whichever is shorter. */
function formatPath(path: string, directory = '.'): string {
  const [relativePath, absolutePath] = [relative(directory, path), resolve(path)]
  return quoteShellPath(relativePath.length <= absolutePath.length ? relativePath : absolutePath)
}

export function formatGitApplyCommand(file: string, repository: string): string {
  // Run outside the repository root, `git apply` silently skips the files of other directories.
  return relative('.', repository)
    ? `git -C ${formatPath(repository)} apply ${formatPath(file, repository)}`
    : `git apply ${quoteShellPath(file)}`
}

export function formatProgram({
  program,
  directory,
  isTerragrunt,
}: Pick<ProviderInstallationStep, 'program' | 'directory' | 'isTerragrunt'>): string {
  if (!relative('.', directory)) return quoteShellArgument(program)
  return `${quoteShellArgument(program)} ${isTerragrunt ? '--working-dir ' : '-chdir='}${formatPath(directory)}`
}

/** A moved module may add or drop a provider, so `init` must write the lock file that the next patch edits. */
export function needsLockBackup(installation: ProviderInstallationStep): boolean {
  const { lockedAddress, hasLaterStep, movesDependencies, hasOtherProviders } = installation
  return lockedAddress !== undefined && hasLaterStep && movesDependencies && hasOtherProviders
}

/** The lock entry or an exact pin selects the release, so a plain `init` installs it and upgrades nothing else. */
function formatInit(installation: ProviderInstallationStep): string {
  const { lockedAddress, hasOtherProviders, movesDependencies, hasEarlierStep, hasLaterStep } = installation
  // The next patch applies only if the lock file is unchanged.
  if (lockedAddress) return hasLaterStep && !needsLockBackup(installation) ? 'init -lockfile=readonly' : 'init'
  // The previous step's init has created a lock file, with the previous release in it.
  return hasEarlierStep && !hasOtherProviders && !movesDependencies ? 'init -upgrade -get=false' : 'init'
}

function formatLockScript(script: string, { directory }: ProviderInstallationStep): string {
  return `node -e ${quoteShellArgument(script)} ${formatPath(join(directory, LOCK_FILE))}`
}

/** Terraform has no command that unlocks one provider, and `init -upgrade` would upgrade the others too. */
function listUnlockCommands(installation: ProviderInstallationStep): string[] {
  const { lockedAddress, hasOtherProviders, movesDependencies, hasEarlierStep } = installation
  if (lockedAddress || !hasEarlierStep || !(hasOtherProviders || movesDependencies)) return []
  // A moved module may exclude the version of any provider that the previous step's init has locked.
  return [
    formatLockScript(
      movesDependencies ? REMOVE_LOCK_FILE_SCRIPT : formatUnlockScript(installation.provider.name),
      installation,
    ),
  ]
}

/** A checksum does not name its platform, so the command lists all the common ones. */
function formatProvidersLock({
  provider,
  lockedAddress = '',
  version,
  isTerragrunt,
}: ProviderInstallationStep): string {
  const platforms = [
    ...AMD64_PLATFORMS,
    ...(isOlderVersion(version, provider.firstArm64Version) ? [] : ARM64_PLATFORMS),
  ].sort()
  const flags = platforms.map((platform) => `-platform=${platform}`).join(' ')
  return `${isTerragrunt ? 'run -- ' : ''}providers lock ${flags} ${quoteShellArgument(lockedAddress)}`
}

/** The commands that install the assessed release in one root. `initFlags` are added to its `init`. */
export function listInitCommands(installation: ProviderInstallationStep, initFlags: string[] = []): string[] {
  const init = formatInit(installation)
  const argumentLists = [
    // `-get=false` keeps `-upgrade` from moving modules, and leaves a new or changed call uninstalled.
    ...(init.includes('-get=false') ? [`${installation.isTerragrunt ? 'run --no-auto-init -- ' : ''}get`] : []),
    [init, ...initFlags].join(' '),
    ...(installation.needsPlatformChecksums && !installation.hasLaterStep ? [formatProvidersLock(installation)] : []),
  ]
  return [...listUnlockCommands(installation), ...argumentLists.map((args) => `${formatProgram(installation)} ${args}`)]
}

/** With `includesApply`, the commands also apply each root, which is required before the next patch. */
export function listInstallCommands(installations: ProviderInstallationStep[], includesApply: boolean): string[] {
  return installations.flatMap((installation) => [
    ...(needsLockBackup(installation) ? [formatLockScript(BACK_UP_LOCK_SCRIPT, installation)] : []),
    ...listInitCommands(installation),
    ...['plan', ...(includesApply ? ['apply'] : [])].map((args) => `${formatProgram(installation)} ${args}`),
    ...(needsLockBackup(installation) ? [formatLockScript(RESTORE_LOCK_SCRIPT, installation)] : []),
  ])
}

/** A shell comment for the commands after a migration. Only the user knows each environment's backend and variables. */
export function formatMigrationReminder(installations: ProviderInstallationStep[]): string {
  const names = removeDuplicates(
    installations.flatMap(({ environmentNames }) => (environmentNames.length > 1 ? environmentNames : [])),
  )
  const nameList = names.length > 0 ? ` (${formatTruncatedList(names, 8)})` : ''
  return escapeSingleLine(
    `# Plan and apply in every environment${nameList} before you go on. No plan may create or delete.`,
  )
}
