import { resolve } from 'node:path'
import { readTextFile } from '../../../workspace/files/text-file.ts'
import { AzureError, requestAzureJsonField } from './request.ts'

export type BackendConfig = Record<string, unknown>

export interface AzureCloud {
  loginHost: string
  managementHost: string
  storageSuffix: string
}

const PUBLIC_CLOUD = {
  loginHost: 'login.microsoftonline.com',
  managementHost: 'management.azure.com',
  storageSuffix: 'core.windows.net',
}

const CLOUDS = new Map<string, AzureCloud>(
  Object.entries({
    public: PUBLIC_CLOUD,
    global: PUBLIC_CLOUD,
    usgovernment: {
      loginHost: 'login.microsoftonline.us',
      managementHost: 'management.usgovcloudapi.net',
      storageSuffix: 'core.usgovcloudapi.net',
    },
    china: {
      loginHost: 'login.chinacloudapi.cn',
      managementHost: 'management.chinacloudapi.cn',
      storageSuffix: 'core.chinacloudapi.cn',
    },
  }),
)

/** The environment variables of each setting whose variable is not `ARM_` plus its name in upper case. */
const ENVIRONMENT_VARIABLES: Record<string, string[]> = {
  use_azuread_auth: ['ARM_USE_AZUREAD'],
  lookup_blob_endpoint: ['ARM_USE_DNS_ZONE_ENDPOINT'],
  metadata_host: ['ARM_METADATA_HOSTNAME', 'ARM_METADATA_HOST'],
  oidc_request_url: ['ARM_OIDC_REQUEST_URL', 'ACTIONS_ID_TOKEN_REQUEST_URL', 'SYSTEM_OIDCREQUESTURI'],
  oidc_request_token: ['ARM_OIDC_REQUEST_TOKEN', 'ACTIONS_ID_TOKEN_REQUEST_TOKEN', 'SYSTEM_ACCESSTOKEN'],
  ado_service_connection_id: [
    'ARM_ADO_PIPELINE_SERVICE_CONNECTION_ID',
    'ARM_OIDC_AZURE_SERVICE_CONNECTION_ID',
    'AZURESUBSCRIPTION_SERVICE_CONNECTION_ID',
  ],
}

/** The settings of an azurerm backend, from its configuration or else from the environment. */
export class AzureBackendSettings {
  private readonly config: BackendConfig
  private readonly directory: string

  /** Relative paths in `config` are resolved against `directory`. */
  constructor(config: BackendConfig, directory: string) {
    this.config = config
    this.directory = directory
  }

  /** Empty if `name` is not set. */
  getString(name: string): string {
    const variables = ENVIRONMENT_VARIABLES[name] ?? [`ARM_${name.toUpperCase()}`]
    const values = [this.config[name], ...variables.map((variable) => process.env[variable])]
    return String(values.find((value) => value !== undefined && value !== null && value !== '') ?? '')
  }

  getBoolean(name: string): boolean {
    return /^(1|t|true)$/i.test(this.getString(name))
  }

  /** The setting `name`, or else the content of the file in `NAME_file_path` or `fallbackPath`. */
  readCredential(name: string, fallbackPath?: string): string {
    const path = this.getString(`${name}_file_path`) || fallbackPath
    return (this.getString(name) || (path ? readTextFile(resolve(this.directory, path)) : '')).trim()
  }

  /** Undefined for a cloud with custom endpoints. */
  getCloud(): AzureCloud | undefined {
    if (this.getString('metadata_host') || this.getString('endpoint')) return undefined
    return CLOUDS.get(this.getString('environment').toLowerCase() || 'public')
  }
}

/** Requests an ID token from GitHub Actions or Azure Pipelines. Returns an empty string in any other environment. */
async function requestIdToken(settings: AzureBackendSettings, signal: AbortSignal): Promise<string> {
  const url = URL.parse(settings.getString('oidc_request_url'))
  const token = settings.getString('oidc_request_token')
  if (!url || !token) return ''
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const serviceConnectionId =
    settings.getString('ado_pipeline_service_connection_id') || settings.getString('ado_service_connection_id')
  if (serviceConnectionId) {
    url.searchParams.set('api-version', '7.1')
    url.searchParams.set('serviceConnectionId', serviceConnectionId)
    return requestAzureJsonField(url, { method: 'POST', headers, signal }, ['oidcToken'])
  }
  if (!url.searchParams.has('audience')) url.searchParams.set('audience', 'api://AzureADTokenExchange')
  return requestAzureJsonField(url, { method: 'GET', headers, signal }, ['value'])
}

/** Signs a service principal in to `resource`, with a client secret or an OIDC token. */
export async function requestAccessToken(
  settings: AzureBackendSettings,
  { loginHost }: AzureCloud,
  resource: string,
  signal: AbortSignal,
): Promise<string> {
  const usesWorkloadIdentity = settings.getBoolean('use_aks_workload_identity')
  const workloadEnv = usesWorkloadIdentity ? process.env : {}
  const tenantId = settings.getString('tenant_id') || workloadEnv.AZURE_TENANT_ID
  const clientId = settings.readCredential('client_id') || workloadEnv.AZURE_CLIENT_ID
  const secret = settings.readCredential('client_secret')
  const usesOidc = !secret && (usesWorkloadIdentity || settings.getBoolean('use_oidc'))
  const assertion =
    usesOidc &&
    (settings.readCredential('oidc_token', workloadEnv.AZURE_FEDERATED_TOKEN_FILE) ||
      (await requestIdToken(settings, signal)))
  if (!tenantId || !clientId || !(secret || assertion))
    throw new AzureError('no access key, SAS token, client secret or OIDC token is set')
  const body = new URLSearchParams({
    grant_type: 'client_credentials',
    client_id: clientId,
    scope: `${resource}/.default`,
    ...(assertion
      ? { client_assertion: assertion, client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer' }
      : { client_secret: secret }),
  }).toString()
  const url = new URL(`https://${loginHost}/${encodeURIComponent(tenantId)}/oauth2/v2.0/token`)
  const headers = { 'content-type': 'application/x-www-form-urlencoded' }
  return requestAzureJsonField(url, { method: 'POST', headers, body, signal }, ['access_token'])
}
