import { basename, dirname } from 'node:path'
import { removeDuplicatesByKey } from '../../lists.ts'
import type { ProviderInstallationStep } from '../../planner/patches/installation.ts'
import { toFileNamePart } from '../../report/runbook/shell-names.ts'
import { formatProgram, listInitCommands } from '../../report/terminal/next-commands.ts'
import { quoteShellArgument } from '../../report/terminal/shell-quoting.ts'

/** State holds secrets, so the file is outside the repository. Its name is unique, so a second run overwrites nothing. */
function formatBackupFile(nameParts: string[]): string {
  const name = `${toFileNamePart(nameParts.join('-'))}.tfstate`
  return process.platform === 'win32'
    ? `"$HOME/${name}.$(Get-Date -Format FileDateTime)"`
    : `"$(mktemp ~/${name}.XXXXXX)"`
}

function formatStatePull(installation: ProviderInstallationStep, workspace?: string): string {
  const { directory } = installation
  const file = formatBackupFile([basename(dirname(directory)), basename(directory), ...(workspace ? [workspace] : [])])
  const command = `${formatProgram(installation)} state pull > ${file}`
  if (!workspace) return command
  return process.platform === 'win32'
    ? `$env:TF_WORKSPACE='${workspace.replaceAll("'", "''")}'; ${command}; $env:TF_WORKSPACE=$null`
    : `TF_WORKSPACE=${quoteShellArgument(workspace)} ${command}`
}

/**
 * Lists the commands that save the state of each root. If the files are `isPatched` already, `state pull` fails until
 * `init` has installed the release in the lock file.
 */
export function listBackupCommands(installations: ProviderInstallationStep[], isPatched: boolean): string[] {
  return removeDuplicatesByKey(installations, ({ directory }) => directory).flatMap((installation) => {
    const { workspaceNames } = installation
    const pulls =
      workspaceNames.length > 1
        ? workspaceNames.map((name) => formatStatePull(installation, name))
        : [formatStatePull(installation)]
    if (!isPatched) return pulls
    return pulls.with(
      0,
      [...listInitCommands({ ...installation, needsPlatformChecksums: false }), pulls[0]].join(' && '),
    )
  })
}
