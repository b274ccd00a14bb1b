import { tryParseJson } from '../../workspace/files/text-file.ts'
import { sendHttpRequest } from '../send-request.ts'
import { ModuleListingError } from './listing-error.ts'
import { formatTokenVariableName } from './registry-token.ts'

const MAX_REDIRECTS = 5
const MODULES_SERVICE = 'modules.v1'

export interface RegistryConnection {
  host: string
  token?: string
  /** The services of a `host` block, which replaces discovery. */
  services?: Map<string, string>
  /** For each request, with its redirects. */
  timeoutSeconds: number
  signal: AbortSignal
}

function describeStatus(status: number, { host, token }: RegistryConnection, resourceName: string): string {
  if (status === 404) return `${host} has no ${resourceName} (status 404)`
  if (status !== 401 && status !== 403) return `${host} answered with status ${status}`
  return token
    ? `${host} refused the token (status ${status})`
    : `${host} requires a token (status ${status}); set ${formatTokenVariableName(host)} or run terraform login`
}

/** Returns the JSON document at `firstUrl`, and its URL after redirects. Only the first origin receives the token. */
async function requestDocument(
  firstUrl: URL,
  connection: RegistryConnection,
  resourceName: string,
): Promise<{ url: URL; document: Record<string, unknown> | null | undefined }> {
  const { host, token, timeoutSeconds } = connection
  const signal = AbortSignal.any([connection.signal, AbortSignal.timeout(timeoutSeconds * 1000)])
  const convertError = ({ code }: NodeJS.ErrnoException): never => {
    connection.signal.throwIfAborted()
    if (signal.aborted) throw new ModuleListingError(`${host} did not answer within ${timeoutSeconds} seconds`, true)
    throw new ModuleListingError(`the request to ${host} failed with ${code}`)
  }
  let url = firstUrl
  for (let redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
    const headers = token && url.origin === firstUrl.origin ? { authorization: `Bearer ${token}` } : undefined
    const { response, body } = await sendHttpRequest(url, { method: 'GET', headers, signal }).catch(convertError)
    const { statusCode: status = 0, headers: responseHeaders } = response
    if (status === 200) return { url, document: tryParseJson(body) as Record<string, unknown> | undefined }
    const redirectUrl =
      status >= 300 && status < 400 && responseHeaders.location && URL.parse(responseHeaders.location, url)
    if (!redirectUrl) throw new ModuleListingError(describeStatus(status, connection, resourceName))
    url = redirectUrl
  }
  throw new ModuleListingError(`${host} redirected more than ${MAX_REDIRECTS} times`)
}

async function discoverModulesUrl(connection: RegistryConnection): Promise<URL> {
  const { host, services } = connection
  const discoveryUrl = URL.parse(`https://${host}/.well-known/terraform.json`)
  if (!discoveryUrl) throw new ModuleListingError(`${host} is not a valid host name`)
  const { url, document } = services
    ? { url: discoveryUrl, document: Object.fromEntries(services) }
    : await requestDocument(discoveryUrl, connection, 'service discovery document')
  const location = document?.[MODULES_SERVICE]
  const modulesUrl = typeof location === 'string' && URL.parse(location.replace(/\/?$/, '/'), url)
  if (modulesUrl && /^https?:$/.test(modulesUrl.protocol)) return modulesUrl
  throw new ModuleListingError(`${host} does not provide a module registry`)
}

/** Lists the versions of the module `path` (`NAMESPACE/NAME/SYSTEM`) as the registry writes them, in any order. */
export async function listRegistryVersions(path: string, connection: RegistryConnection): Promise<string[]> {
  const url = new URL(`${path}/versions`, await discoverModulesUrl(connection))
  const { document } = await requestDocument(url, connection, `module ${path}`)
  const entries = (document?.modules as ({ versions?: unknown } | null)[] | undefined)?.[0]?.versions
  if (!Array.isArray(entries)) throw new ModuleListingError(`${connection.host} answered with no list of versions`)
  return entries.map((entry) => entry?.version).filter((version) => typeof version === 'string')
}
