import { basename, dirname, join, resolve } from 'node:path'
import which from 'which'
import { UserError } from '../../errors.ts'
import { isTofuExecutable } from '../../workspace/files/file-names.ts'
import type { Root } from '../../workspace/model.ts'
import { requiresOpenTofu } from '../../workspace/modules/opentofu-features.ts'

const DEFAULT_NAMES = ['terraform', 'tofu']

/**
 * The setup-terraform and setup-opentofu actions rename the program to `NAME-bin` and install a wrapper beside it.
 * The wrapper changes exit codes and copies all output, state included, into the step's outputs.
 */
function unwrapExecutable(path: string): string {
  const actionDirectories = [process.env.TERRAFORM_CLI_PATH, process.env.TOFU_CLI_PATH]
  if (!actionDirectories.some((directory) => directory && resolve(directory) === dirname(path))) return path
  return which.sync(join(dirname(path), `${basename(path)}-bin`), { nothrow: true }) ?? path
}

function findFirstExecutable(namesOrPaths: string[]): string | undefined {
  for (const nameOrPath of namesOrPaths) {
    const executablePath = which.sync(nameOrPath, { nothrow: true })
    if (executablePath) return unwrapExecutable(resolve(executablePath))
  }
  return undefined
}

/** The path of the named program, or else of `terraform` or `tofu` on PATH. */
export function findTerraform(nameOrPath?: string): string | undefined {
  return findFirstExecutable(nameOrPath ? [nameOrPath] : DEFAULT_NAMES)
}

/**
 * The program that Terragrunt would run for a unit; undefined for any other root. `terraformBinary` comes from the
 * workspace, so it only chooses between the two programs on PATH.
 */
export function findTerragruntExecutable({ terragruntFile, terraformBinary = 'tofu' }: Root): string | undefined {
  if (!terragruntFile) return undefined
  const configuredPath = process.env.TG_TF_PATH || process.env.TERRAGRUNT_TFPATH
  const preferredName = isTofuExecutable(configuredPath || terraformBinary) ? 'tofu' : 'terraform'
  return findFirstExecutable([...(configuredPath ? [configuredPath] : []), preferredName])
}

/** The executable that `root` requires; undefined if it accepts either, or if the required one is not on PATH. */
export function findRootExecutable(root: Root): string | undefined {
  return findTerragruntExecutable(root) ?? (requiresOpenTofu(root.tree) ? findFirstExecutable(['tofu']) : undefined)
}

export function requireTerraform(nameOrPath?: string): string {
  const executablePath = findTerraform(nameOrPath)
  if (executablePath) return executablePath
  if (nameOrPath) throw new UserError(`${nameOrPath} was not found.`, 'Correct --terraform, or pass --trial none.')
  throw new UserError(
    'A trial needs Terraform or OpenTofu, and neither is on PATH.',
    'Install one, name it with --terraform, or pass --trial none.',
  )
}
