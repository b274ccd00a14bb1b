import { accessSync, constants, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { UserError } from '../../errors.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'

const NIL_UUID = '00000000-0000-0000-0000-000000000000'
const TOKEN_EXPIRY = '2099-12-31 00:00:00.000000'

/** Environment variables that change azurerm's behaviour and contain no account data. */
export const BETA_FLAG_VARIABLE = /^ARM_\w+POINT\w+_BETA/
const ACCOUNT_VARIABLE = /^(ARM_|AZURE|MSI_|IDENTITY_|ACTIONS_ID_TOKEN|SYSTEM_(ACCESSTOKEN|OIDC))|_proxy$/i

const USER = { name: 'trial', type: 'user' }
const SUBSCRIPTION = {
  id: NIL_UUID,
  tenantId: NIL_UUID,
  name: 'trial',
  state: 'Enabled',
  isDefault: true,
  user: USER,
  environmentName: 'AzureCloud',
}
const encodeTokenSegment = (segment: object): string => Buffer.from(JSON.stringify(segment)).toString('base64url')
const TOKEN = {
  accessToken: `${encodeTokenSegment({ alg: 'none' })}.${encodeTokenSegment({ oid: NIL_UUID, tid: NIL_UUID, appid: NIL_UUID })}.unsigned`,
  expiresOn: TOKEN_EXPIRY,
  tokenType: 'Bearer',
}

/** The output of the mock Azure CLI, by the prefix of its arguments. */
const AZURE_CLI_RESPONSES = {
  version: { 'azure-cli': '2.99.0', 'azure-cli-core': '2.99.0', extensions: {} },
  'account show': SUBSCRIPTION,
  'account list': [SUBSCRIPTION],
  'account get-access-token': { ...TOKEN, subscription: NIL_UUID, tenant: NIL_UUID },
  'ad signed-in-user': { id: NIL_UUID, objectId: NIL_UUID },
}

function writeMockAzureCli(directory: string): void {
  const cases = Object.entries(AZURE_CLI_RESPONSES).map(
    ([argumentPrefix, response]) => `'${argumentPrefix}'*) echo '${JSON.stringify(response)}' ;;`,
  )
  const script = ['#!/bin/sh', 'case "$*" in', ...cases, '*) exit 1 ;;', 'esac', '']
  writeFileSync(join(directory, 'az'), script.join('\n'), { mode: 0o700 })
  try {
    accessSync(join(directory, 'az'), constants.X_OK)
  } catch {
    // The provider would skip the script and run the user's real `az`.
    throw new UserError(
      'An offline trial runs a script from the temporary directory, which is mounted noexec.',
      'Point TMPDIR at a directory that allows programs to run, or pass --trial none.',
    )
  }
  // Early azurerm releases also read the profile and token files of the Azure CLI, besides running `az`.
  const authority = `https://login.microsoftonline.com/${NIL_UUID}`
  const savedToken = {
    ...TOKEN,
    refreshToken: 'none',
    resource: 'https://management.core.windows.net/',
    _authority: authority,
    _clientId: NIL_UUID,
  }
  writeFileSync(join(directory, 'azureProfile.json'), JSON.stringify({ subscriptions: [SUBSCRIPTION] }))
  writeFileSync(join(directory, 'accessTokens.json'), JSON.stringify([savedToken]))
}

export interface OfflineAccount {
  env: NodeJS.ProcessEnv
  close(): void
}

/** Throws on Windows, where the provider would skip the mock script and run the user's real `az`. */
export function requireOfflineSupport(): void {
  if (process.platform !== 'win32') return
  throw new UserError('An offline trial cannot run on Windows.', 'Run it in WSL, or pass --trial live or --trial none.')
}

/** 5.x rejects ARM_PROVIDER_ENHANCED_VALIDATION, and disables that validation by default. */
export function adaptEnvToRelease(env: NodeJS.ProcessEnv, version: string): NodeJS.ProcessEnv {
  const firstRejectingVersion = env.ARM_FIVEPOINTZERO_BETA?.toLowerCase() === 'true' ? '4.63.0' : '5.0.0'
  return parseOrdinal(version) < parseOrdinal(firstRejectingVersion)
    ? env
    : { ...env, ARM_PROVIDER_ENHANCED_VALIDATION: undefined }
}

/** Replaces the account variables in `env` with a mock account behind a proxy that forwards no request. */
export async function openOfflineAccount(directory: string, env: NodeJS.ProcessEnv): Promise<OfflineAccount> {
  writeMockAzureCli(directory)
  // Loading Node's TLS and HTTP modules would slow a trial that the cache answers.
  const { openOfflineProxy } = await import('./proxy.ts')
  const proxy = await openOfflineProxy(directory)
  const retainedEntries = Object.entries(env).filter(
    ([name]) => BETA_FLAG_VARIABLE.test(name) || !ACCOUNT_VARIABLE.test(name),
  )
  return {
    close: () => proxy.close(),
    env: {
      ...Object.fromEntries(retainedEntries),
      PATH: `${directory}${delimiter}${env.PATH}`,
      ...proxy.env,
      AZURE_CONFIG_DIR: directory,
      AZURE_ACCESS_TOKEN_FILE: join(directory, 'accessTokens.json'),
      ARM_SUBSCRIPTION_ID: NIL_UUID,
      ARM_TENANT_ID: NIL_UUID,
      // Some releases ignore every endpoint setting and ask the machine's metadata service.
      ARM_USE_MSI: 'false',
      ARM_SKIP_CREDENTIALS_VALIDATION: 'true',
      ARM_PROVIDER_ENHANCED_VALIDATION: 'false',
    },
  }
}
