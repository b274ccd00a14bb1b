import { globSync } from 'node:fs'
import { join } from 'node:path'
import { tryParseJson } from '../../workspace/files/text-file.ts'
import { CommandAbortedError, type ProcessSession } from '../process/session.ts'
import { getUserProcessEnv } from '../process/terraform.ts'
import { type CliConfig, normalizeHost } from './cli-config.ts'
import { ModuleListingError } from './listing-error.ts'

const TOKEN_VARIABLE_PREFIX = 'TF_TOKEN_'

export function formatTokenVariableName(host: string): string {
  return TOKEN_VARIABLE_PREFIX + host.replaceAll('-', '__').replaceAll('.', '_')
}

function findEnvironmentToken(host: string): string | undefined {
  const decodeHost = (name: string): string =>
    normalizeHost(name.slice(TOKEN_VARIABLE_PREFIX.length).replaceAll('__', '-').replaceAll('_', '.'))
  return Object.entries(process.env).find(
    ([name]) => name.startsWith(TOKEN_VARIABLE_PREFIX) && decodeHost(name) === host,
  )?.[1]
}

async function requestHelperToken(
  host: string,
  { credentialsHelper, directory }: CliConfig,
  session: ProcessSession,
  timeoutSeconds: number,
): Promise<string | undefined> {
  if (!credentialsHelper) return undefined
  const name = `terraform-credentials-${credentialsHelper.name}`
  const path = globSync(`plugins/{,*/}${name}{,.exe,_v*}`, { cwd: directory }).sort().at(-1)
  if (path === undefined) return undefined
  const createError = (isTimeout: boolean): ModuleListingError =>
    new ModuleListingError(
      `the credentials helper ${name} ${isTimeout ? 'timed out' : 'failed'} for ${host}`,
      isTimeout,
    )
  const args = [...credentialsHelper.args, 'get', host]
  const { exitCode, stdout } = await session
    .run({ file: join(directory, path), args, cwd: process.cwd(), env: getUserProcessEnv(), timeoutSeconds })
    .catch((error: unknown) => Promise.reject(error instanceof CommandAbortedError ? createError(true) : error))
  // The helper's output is never reported, since it may contain the token.
  if (exitCode !== 0) throw createError(false)
  const token = (tryParseJson(stdout) as { token?: unknown } | null | undefined)?.token
  return typeof token === 'string' ? token : undefined
}

/** Returns the token that Terraform sends to `host`: from the environment, a `credentials` block or the helper. */
export async function findRegistryToken(
  host: string,
  config: CliConfig,
  session: ProcessSession,
  timeoutSeconds: number,
): Promise<string | undefined> {
  return (
    findEnvironmentToken(host) ||
    config.tokensByHost.get(host) ||
    (await requestHelperToken(host, config, session, timeoutSeconds))
  )
}
