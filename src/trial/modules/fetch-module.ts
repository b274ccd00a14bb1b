import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { printValue } from '../../hcl/printer/print.ts'
import { memoizeResult } from '../../memoize.ts'
import { createPrivateDirectory, createUniqueDirectory } from '../../private-directory.ts'
import type { ModuleFetchResult, RemoteModuleCall } from '../../workspace/model.ts'
import { parseTerraformErrors } from '../process/diagnostics.ts'
import { CommandAbortedError } from '../process/session.ts'
import type { TerraformCli } from '../process/terraform.ts'
import { getGitProcessEnv, redactSourceCredentials } from './git-tags.ts'

const CALL_NAME = 'fetched'
/** `- fetched.pools in .terraform/modules/fetched.pools/modules/pool` */
const INSTALLED_MODULE = new RegExp(
  String.raw`^- ${CALL_NAME}(\S*) in \.terraform[\\/]modules[\\/]([^\\/\r\n]+)(.*)$`,
  'gm',
)
/** `Downloading registry.terraform.io/acme/aks/azurerm 1.4.0 for fetched.pools...` */
const DOWNLOADED_VERSION = new RegExp(String.raw`^Downloading \S+ (\d\S*) for ${CALL_NAME}(\S*)\.\.\.`, 'gm')

/** The directory outlives every session, and is removed at process exit. */
const getModulesDirectory = memoizeResult(createPrivateDirectory)

/** Returns the cause of a failed module download from `stderr`, with the credentials in `source` redacted. */
function parseFailureReason(stderr: string, { source }: RemoteModuleCall): string {
  const message = parseTerraformErrors(stderr)[0]!
    .message.replace(/^.*Could not download module .*? source code from ".*?": /, '')
    .replace(` "${CALL_NAME}" ()`, '')
    .replace(/Cloning into '.*?'\.\.\. /, '')
  return redactSourceCredentials(message, source)
}

/**
 * Runs `get` on a configuration that contains only `call`, so no backend or provider is opened. `get` may reject a
 * module after downloading it (for missing providers or another Terraform version) and then writes no manifest, so the
 * result is parsed from stdout and the exit code is ignored.
 */
export async function fetchModule(
  terraform: TerraformCli,
  call: RemoteModuleCall,
  extraEnv: NodeJS.ProcessEnv,
): Promise<ModuleFetchResult> {
  const { session } = terraform
  const workingDirectory = session.createDirectory()
  try {
    const version = call.version === undefined ? '' : `version = ${printValue(call.version)}\n`
    writeFileSync(
      join(workingDirectory, 'main.tf'),
      `module "${CALL_NAME}" {\nsource = ${printValue(call.source)}\n${version}}\n`,
    )
    const env = { ...getGitProcessEnv(), ...extraEnv, TMPDIR: workingDirectory }
    const { stdout, stderr } = await terraform.run(['get', '-no-color'], workingDirectory, env)
    const installedModules = [...stdout.matchAll(INSTALLED_MODULE)]
    if (!installedModules.some(([, key]) => key === '')) return { failure: parseFailureReason(stderr, call) }

    // Patches and later trials read the files after this session has ended.
    const modulesDirectory = join(createUniqueDirectory(getModulesDirectory().path), 'modules')
    renameSync(join(workingDirectory, '.terraform', 'modules'), modulesDirectory)
    const versionsByKey = new Map(stdout.matchAll(DOWNLOADED_VERSION).map(([, version, key]) => [key, version]))
    const modules = installedModules.map(([, key = '', directoryName = '', subdirectory = '']) => ({
      key,
      directory: join(modulesDirectory, directoryName, subdirectory),
      subdirectory,
      version: versionsByKey.get(key),
    }))
    return { modules }
  } catch (error) {
    if (error instanceof CommandAbortedError) return { failure: error.message }
    throw error
  } finally {
    session.removeDirectory(workingDirectory)
  }
}
