import { findSourceCredentials, withoutCredentials } from '../../workspace/modules/source-credentials.ts'
import { CommandAbortedError, type ProcessSession } from '../process/session.ts'
import { getUserProcessEnv } from '../process/terraform.ts'
import { redactSecretSegments } from '../secrets/redaction.ts'
import { SecretRedactor } from '../secrets/redactor.ts'
import { ModuleListingError } from './listing-error.ts'

const TAG_LINE = /^([0-9a-f]+)\trefs\/tags\/(\S+)/gm
const QUOTED_URL = /(?<![^\s"'])[^\s"']*(:\/\/|\?)[^\s"]*[^\s"':.]/g
/** A git hook sets these, and a clone would then write into the user's repository. */
const UNSET_GIT_HOOK_VARIABLES = { GIT_DIR: undefined, GIT_INDEX_FILE: undefined, GIT_WORK_TREE: undefined }

/** The environment for git, and for Terraform where it runs git. */
export function getGitProcessEnv(): NodeJS.ProcessEnv {
  return { ...getUserProcessEnv(), ...UNSET_GIT_HOOK_VARIABLES, GIT_TERMINAL_PROMPT: '0' }
}

/** Removes the credentials of the module `source`, and of any other URL, from the error `message`. */
export function redactSourceCredentials(message: string, source: string): string {
  return new SecretRedactor().sanitizeMessage(
    redactSecretSegments(message.replace(QUOTED_URL, withoutCredentials), findSourceCredentials(source)),
  )
}

/** Returns the object id of each tag in the repository at `url`. */
export async function listGitTags(
  url: string,
  session: ProcessSession,
  timeoutSeconds: number,
): Promise<Map<string, string>> {
  const repository = withoutCredentials(url)
  const args = ['ls-remote', '--tags', '--refs', '--', url]
  const { exitCode, stdout, stderr } = await session
    .run({ file: 'git', args, cwd: session.getHomeDirectory(), env: getGitProcessEnv(), timeoutSeconds })
    .catch((error: unknown) => {
      if (!(error instanceof CommandAbortedError)) throw error
      throw new ModuleListingError(`${repository} did not answer within ${timeoutSeconds} seconds`, true)
    })
  if (exitCode === 0) return new Map([...stdout.matchAll(TAG_LINE)].map(([, objectId, tag]) => [tag!, objectId!]))
  const cause = stderr.split(/\r?\n\r?\n/)[0]!.replace(/\s+/g, ' ')
  throw new ModuleListingError(`git ls-remote ${repository} failed: ${redactSourceCredentials(cause, url)}`)
}
