// Recognizes errors that the trial's environment causes, which are no evidence about a release.
import type { ProviderBuild } from './provider-installer.ts'

/** The error code with which the offline proxy rejects a request. */
export const OFFLINE_ERROR_CODE = 'OfflineTrial'

/** A request that a proxy rejected, or whose connection failed, as when the proxy's certificate is not trusted. */
const BLOCKED_REQUEST = new RegExp(
  `${OFFLINE_ERROR_CODE}|"https://[^"]+":? (Forbidden|proxyconnect|dial tcp|read tcp|net/http: TLS|tls: |x509: )`,
)
const PROVIDER_START_FAILURE =
  /Failed to load plugin schemas|Could not load plugin|failed to instantiate provider|Unrecognized remote plugin message|Required plugins are not installed|Plugin reinitialization required|timeout while waiting for plugin to start/i
const PROVIDER_EXIT = /Plugin did not respond|Request cancelled|transport is closing|rpc error: code = Unavailable/
const PROVIDER_PANIC = /^panic: /m
const RESOURCE_EXHAUSTION =
  /no space left on device|disk quota exceeded|cannot allocate memory|out of memory|too many open files/i
const SIGN_IN_FAILURE =
  /(launching|running|Invoking) Azure CLI|AzureCli Authorizer|building account:|unable to build authorizer|environment variable `ARM_/
/** Terraform indents the source that it quotes, which may contain arbitrary text. */
const SOURCE_EXCERPT = /^[ \t].*/gm

/** A command failed for a reason other than the configuration and the release. The message may hold secrets. */
export class EnvironmentFault extends Error {
  readonly build: ProviderBuild

  constructor(message: string, build: ProviderBuild) {
    super(message)
    this.build = build
  }
}

/** Whether `message` reports a request that did not reach Azure. */
export function isBlockedRequest(message: string): boolean {
  return BLOCKED_REQUEST.test(message)
}

/** Whether a corrupt provider binary could cause this output. */
export function isProviderFailure(output: string): boolean {
  return [PROVIDER_START_FAILURE, PROVIDER_EXIT, PROVIDER_PANIC].some((pattern) => pattern.test(output))
}

/**
 * A provider that exits without a panic was killed. If `isOffline`, a sign-in failure is that of the trial's mock
 * account.
 */
export function isEnvironmentFault(output: string, isOffline: boolean): boolean {
  const text = output.replace(SOURCE_EXCERPT, '').replace(/\s+/g, ' ')
  if (RESOURCE_EXHAUSTION.test(text) || PROVIDER_START_FAILURE.test(text)) return true
  if (PROVIDER_PANIC.test(output)) return false
  return PROVIDER_EXIT.test(text) || (isOffline && SIGN_IN_FAILURE.test(text))
}
