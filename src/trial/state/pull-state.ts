// Opening a workspace that has no state makes several backends create one, so it must be known to exist first.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../errors.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { findCloudWorkspace } from '../../workspace/environments/cloud-workspace.ts'
import { readTextFile, tryParseJson } from '../../workspace/files/text-file.ts'
import type { Environment, Root, State } from '../../workspace/model.ts'
import { getDataDirectory } from '../../workspace/modules/installed-modules.ts'
import { findBackendBlock } from '../../workspace/modules/module-queries.ts'
import { hasEncryptionBlock } from '../../workspace/modules/opentofu-features.ts'
import { readSelectedWorkspace } from '../../workspace/state/backend.ts'
import { parseState } from '../../workspace/state/parse-state.ts'
import { parseTerraformErrors } from '../process/diagnostics.ts'
import type { ProcessSession } from '../process/session.ts'
import { getUserProcessEnv, type TerraformCli } from '../process/terraform.ts'
import { SecretRedactor } from '../secrets/redactor.ts'
import { getAzureBlobSize } from './azure/blob.ts'
import { AzureBackendSettings, type BackendConfig } from './azure/credentials.ts'
import { createStaticVariableEnv } from './static-variables.ts'

/** Backends that only read when their default workspace is opened. */
const READ_ONLY_BACKEND_TYPES = ['local', 'http', 's3', 'consul']

/**
 * Backends that only read when a workspace that they list is opened. `azurerm` and `kubernetes` list a workspace whose
 * stored object is empty and then fill it, and `consul` locks every named workspace.
 */
const READ_ONLY_IF_LISTED_TYPES = ['cloud', 'remote', 'local', 's3', 'gcs', 'pg', 'oss', 'cos', 'oci']

interface InitializedBackend {
  type: string
  config: BackendConfig
}

type BackendCommandRunner = (args: string[], workspace: string | undefined) => Promise<string | StatePullFailure>

export class StatePullFailure {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

/** The backend that the user's own `init` set up. A root that declares none needs no `init` to decrypt its local state. */
function readBackend({ tree }: Root, dataDirectory: string): InitializedBackend | undefined {
  const settingsFile = join(dataDirectory, 'terraform.tfstate')
  const settings = existsSync(settingsFile)
    ? (tryParseJson(readTextFile(settingsFile)) as { backend?: InitializedBackend })
    : undefined
  if (settings?.backend || findBackendBlock(tree.module)) return settings?.backend
  const isEncrypted = process.env.TF_ENCRYPTION || hasEncryptionBlock(tree.module)
  return isEncrypted ? { type: 'local', config: {} } : undefined
}

/** Returns why opening `workspace` could write to `backend`, or undefined if it only reads. */
async function checkStateExists(
  backend: InitializedBackend,
  workspace: string,
  { runCommand, session, directory }: { runCommand: BackendCommandRunner; session: ProcessSession; directory: string },
): Promise<StatePullFailure | undefined> {
  const { type, config } = backend
  const size =
    type === 'azurerm' ? await getAzureBlobSize(new AzureBackendSettings(config, directory), workspace, session) : ''
  if (typeof size === 'number')
    return size > 0 ? undefined : new StatePullFailure(`workspace ${workspace} has no state blob`)
  const isDefaultWorkspace = workspace === 'default' && type !== 'cloud' && type !== 'remote'
  if (!(isDefaultWorkspace ? READ_ONLY_BACKEND_TYPES : READ_ONLY_IF_LISTED_TYPES).includes(type)) {
    const problem = `opening workspace ${workspace} may write to the ${type} backend`
    return new StatePullFailure(size ? `${problem}, since its blob could not be checked (${size})` : problem)
  }
  if (isDefaultWorkspace) return undefined
  if (workspace === 'default' && type === 'cloud')
    return new StatePullFailure('no workspace of the cloud block is selected')
  // For a cloud block, `workspace list` prints the configured name without verifying it, but verifies TF_WORKSPACE.
  const listing = await runCommand(['workspace', 'list'], type === 'cloud' ? workspace : undefined)
  if (listing instanceof StatePullFailure) return listing
  const names = listing.split('\n').map((line) => line.replace('*', '').trim())
  return names.includes(workspace) ? undefined : new StatePullFailure(`the backend has no workspace named ${workspace}`)
}

/** Reads the state through the backend of `root`, without locking or writing. */
export async function pullState(
  terraform: TerraformCli,
  root: Root,
  environment: Environment,
): Promise<State | StatePullFailure> {
  const { directory, environments } = root
  const dataDirectory = getDataDirectory(directory, process.env)
  const backend = readBackend(root, dataDirectory)
  if (!backend) return new StatePullFailure('the root has no local state and no initialised backend')

  const workspace = environment.workspace ?? readSelectedWorkspace(directory, process.env) ?? 'default'
  const isOnlyWorkspace = findCloudWorkspace(root.tree.module) !== undefined
  if ((environment.workspace === undefined || isOnlyWorkspace) && !environment.isSelected && environments.length > 1) {
    return new StatePullFailure('the Terraform workspace of this environment is unknown')
  }
  const redactor = new SecretRedactor([[root, environment]])
  redactor.addSecrets(Object.values(backend.config ?? {}).filter((value) => typeof value === 'string'))
  const runCommand: BackendCommandRunner = async (args, TF_WORKSPACE) => {
    const { name, version } = await terraform.getVersionInfo()
    const acceptsVarOption = name === 'OpenTofu' && parseOrdinal(version) >= parseOrdinal('1.8.0')
    const env = {
      ...getUserProcessEnv(),
      ...createStaticVariableEnv(root, environment, acceptsVarOption),
      TF_DATA_DIR: dataDirectory,
      TF_ENCRYPTION: process.env.TF_ENCRYPTION,
      TF_WORKSPACE,
    }
    const { exitCode, stdout, stderr } = await terraform.run([...args, '-no-color'], directory, env)
    return exitCode === 0
      ? stdout
      : new StatePullFailure(
          `\`${args.join(' ')}\` failed (${redactor.sanitizeMessage(parseTerraformErrors(stderr)[0]!.message)})`,
        )
  }
  const failure = await checkStateExists(backend, workspace, { runCommand, session: terraform.session, directory })
  if (failure) return failure

  const text = await runCommand(['state', 'pull'], workspace)
  if (text instanceof StatePullFailure) return text
  try {
    const state = parseState(text, 'state')
    return state.instances.size > 0 ? state : new StatePullFailure(`the state of workspace ${workspace} is empty`)
  } catch (error) {
    if (error instanceof UserError) return new StatePullFailure(`the backend gave no state for workspace ${workspace}`)
    throw error
  }
}
