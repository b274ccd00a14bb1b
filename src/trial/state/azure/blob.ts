// The azurerm backend writes an empty state when it opens a blob that is missing or empty, so the size is read first.
import { createHmac } from 'node:crypto'
import { UserError } from '../../../errors.ts'
import type { ProcessSession } from '../../process/session.ts'
import { getUserProcessEnv } from '../../process/terraform.ts'
import { type AzureBackendSettings, requestAccessToken } from './credentials.ts'
import { AzureError, requestAzureJsonField, sendAzureRequest } from './request.ts'

const STORAGE_API_VERSION = '2021-08-06'
const MANAGEMENT_API_VERSION = '2023-01-01'

/** The Shared Key authorization of a HEAD request whose only headers are `x-ms-*` ones, in alphabetical order. */
function signRequest(account: string, key: string, url: URL, headers: Record<string, string>): string {
  const standardHeaders = Array<string>(11).fill('')
  const storageHeaders = Object.entries(headers).map(([name, value]) => `${name}:${value}`)
  const stringToSign = ['HEAD', ...standardHeaders, ...storageHeaders, `/${account}${url.pathname}`].join('\n')
  return `SharedKey ${account}:${createHmac('sha256', Buffer.from(key, 'base64')).update(stringToSign).digest('base64')}`
}

/** Authenticates in the backend's own order: access key, SAS token, Entra ID, then a key from Resource Manager. */
async function requestBlobSize(settings: AzureBackendSettings, blobName: string, signal: AbortSignal): Promise<number> {
  const cloud = settings.getCloud()
  const account = settings.getString('storage_account_name')
  if (!cloud) throw new AzureError('the backend uses a custom cloud')
  if (!/^[a-z\d]{3,24}$/.test(account)) throw new AzureError('storage_account_name is not a valid name')

  const queryAccount = async (method: 'GET' | 'POST', action: string, path: (string | number)[]): Promise<string> => {
    const origin = `https://${cloud.managementHost}`
    const headers = { authorization: `Bearer ${await requestAccessToken(settings, cloud, origin, signal)}` }
    const [subscription, resourceGroup] = ['subscription_id', 'resource_group_name'].map((name) =>
      encodeURIComponent(settings.getString(name)),
    )
    const id = `/subscriptions/${subscription}/resourceGroups/${resourceGroup}/providers/Microsoft.Storage/storageAccounts/${account}`
    const url = new URL(`${origin}${id}${action}?api-version=${MANAGEMENT_API_VERSION}`)
    return requestAzureJsonField(url, { method, headers, signal }, path)
  }

  const endpoint = settings.getBoolean('lookup_blob_endpoint')
    ? await queryAccount('GET', '', ['properties', 'primaryEndpoints', 'blob'])
    : `https://${account}.blob.${cloud.storageSuffix}`
  const url = new URL(endpoint)
  url.pathname = [settings.getString('container_name'), ...blobName.split('/')].map(encodeURIComponent).join('/')
  const headers: Record<string, string> = { 'x-ms-date': new Date().toUTCString(), 'x-ms-version': STORAGE_API_VERSION }
  const [accessKey, sasToken] = [settings.getString('access_key'), settings.getString('sas_token')]
  if (!accessKey && sasToken) url.search = sasToken
  else if (!accessKey && settings.getBoolean('use_azuread_auth'))
    headers.authorization = `Bearer ${await requestAccessToken(settings, cloud, 'https://storage.azure.com', signal)}`
  else {
    const key = accessKey || (await queryAccount('POST', '/listKeys', ['keys', 0, 'value']))
    headers.authorization = signRequest(account, key, url, headers)
  }
  const { response } = await sendAzureRequest(url, { method: 'HEAD', headers, signal })
  if (response.statusCode === 404) return 0
  if (response.statusCode === 200) return Number(response.headers['content-length'] ?? 0)
  throw new AzureError(`${url.host} answered with status ${response.statusCode}`)
}

/** Undefined if the Azure CLI is missing, is not signed in or does not find the blob. */
async function queryAzureCli(
  settings: AzureBackendSettings,
  blobName: string,
  session: ProcessSession,
): Promise<number | undefined> {
  const subscription = settings.getString('subscription_id')
  const args = [
    ...['storage', 'blob', 'show', `--account-name=${settings.getString('storage_account_name')}`],
    ...[`--container-name=${settings.getString('container_name')}`, `--name=${blobName}`],
    `--auth-mode=${settings.getBoolean('use_azuread_auth') ? 'login' : 'key'}`,
    ...['--query=properties.contentLength', '--output=tsv'],
    ...(subscription ? [`--subscription=${subscription}`] : []),
  ]
  const env = {
    ...getUserProcessEnv(),
    // A connection string would override `--account-name`.
    AZURE_STORAGE_CONNECTION_STRING: undefined,
    AZURE_STORAGE_KEY: settings.getString('access_key') || process.env.AZURE_STORAGE_KEY,
    AZURE_STORAGE_SAS_TOKEN: settings.getString('sas_token') || process.env.AZURE_STORAGE_SAS_TOKEN,
  }
  const { exitCode, stdout } = await session.run({ file: 'az', args, cwd: session.getHomeDirectory(), env })
  return exitCode === 0 ? Number(stdout) || 0 : undefined
}

/** The size in bytes of the state blob of `workspace` (0 if it is missing), or the reason why the size is unknown. */
export async function getAzureBlobSize(
  settings: AzureBackendSettings,
  workspace: string,
  session: ProcessSession,
): Promise<number | string> {
  const blobName = settings.getString('key') + (workspace === 'default' ? '' : `env:${workspace}`)
  try {
    return await requestBlobSize(settings, blobName, session.signal)
  } catch (error) {
    if (!(error instanceof AzureError || error instanceof UserError)) throw error
    return (await queryAzureCli(settings, blobName, session)) ?? `${error.message}, and \`az storage blob show\` failed`
  }
}
