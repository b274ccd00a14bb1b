import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { UserError } from '../../errors.ts'
import { parseTerraformErrors } from '../../trial/process/diagnostics.ts'
import { findTerraform } from '../../trial/process/executable.ts'
import { CommandAbortedError, ProcessSession } from '../../trial/process/session.ts'
import { getUserProcessEnv } from '../../trial/process/terraform.ts'
import { SecretRedactor } from '../../trial/secrets/redactor.ts'
import { getDataDirectory } from '../../workspace/modules/installed-modules.ts'
import type { PlanOptions } from '../options.ts'
import { DEFAULT_TIMEOUT_SECONDS } from '../trial-runner.ts'
import type { PlanRoot } from './plan-root.ts'

export type ShowPlanOptions = Pick<PlanOptions, 'executable' | 'timeoutSeconds' | 'signal'>

/** The variables that locate the installed providers, and that OpenTofu needs to decrypt a plan. */
const SHOW_VARIABLE = /^TF_(DATA_DIR$|ENCRYPTION$|VAR_)/
const MISSING_PROVIDER_ERROR = /plugin|provider/i

function selectExecutable(prefersOpenTofu: boolean, nameOrPath: string | undefined): string {
  const executable = (!nameOrPath && prefersOpenTofu && findTerraform('tofu')) || findTerraform(nameOrPath)
  if (executable) return executable
  throw new UserError(
    nameOrPath ? `${nameOrPath} was not found.` : 'A binary plan needs Terraform or OpenTofu, and neither is on PATH.',
    'Name the program that made the plan with --terraform, or give the output of `terraform show -json PLAN`.',
  )
}

function createShowError(file: string, root: PlanRoot, program: string, stderr: string): UserError {
  const { message } = parseTerraformErrors(stderr)[0]!
  const jsonStep = `Or run \`${program} show -json PLAN > plan.json\` where the plan was made, and give that file.`
  if (!MISSING_PROVIDER_ERROR.test(message)) {
    const cause = `\`${program} show\` could not read the plan: ${new SecretRedactor().sanitizeMessage(message)}`
    return new UserError(cause, `Name the program that made the plan with --terraform. ${jsonStep}`, { file })
  }
  const directory = root.path === '.' ? 'the current directory' : root.path
  const problem = existsSync(getDataDirectory(root.directory, process.env)) ? 'lacks them' : 'is not initialised'
  return new UserError(
    `A binary plan can be read only with the providers that made it, and ${directory} ${problem}.`,
    `Run \`${program} init\` in the plan's root, and name that directory with --root. ${jsonStep}`,
    { file },
  )
}

/** Returns the output of `show -json` for the binary plan `file`. That command takes no lock and writes nothing. */
export async function showPlanAsJson(
  file: string,
  root: PlanRoot,
  isEncrypted: boolean,
  { executable: nameOrPath, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, signal }: ShowPlanOptions,
): Promise<string> {
  const executable = selectExecutable(isEncrypted || root.isOpenTofu, nameOrPath)
  const showVariables = Object.entries(process.env).filter(([name]) => SHOW_VARIABLE.test(name))
  const env = { ...getUserProcessEnv(), ...Object.fromEntries(showVariables) }
  const session = new ProcessSession(timeoutSeconds, signal)
  try {
    const args = ['show', '-json', '-no-color', file]
    const { exitCode, stdout, stderr } = await session.run({ file: executable, args, cwd: root.directory, env })
    // A wrapper script may hide the exit code.
    if (exitCode === 0 && stdout.includes('"format_version"')) return stdout
    throw createShowError(file, root, basename(executable).replace(/-bin\b|\.exe$/gi, ''), stderr)
  } catch (error) {
    if (!(error instanceof CommandAbortedError)) throw error
    throw new UserError(error.message, 'Raise --timeout SECONDS, or give the output of `terraform show -json PLAN`.', {
      file,
    })
  } finally {
    await session.close()
  }
}
