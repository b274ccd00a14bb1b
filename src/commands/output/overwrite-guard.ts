import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { UserError } from '../../errors.ts'
import { resolveSymlinks } from '../../rewrite/file-change.ts'
import { PROJECT_FILE } from '../../workspace/files/file-names.ts'

const TERRAFORM_FILE = /\.(tf|tofu|tfvars|hcl|tftest|tfbackend|tfplan|tfstate(\.\d+)?(\.backup)?)(\.json)?$/i
/** The files that select a program, a mirror, a workspace or installed modules. */
const TERRAFORM_SETTINGS_PATH =
  /[\\/](\.(terraform|opentofu)-version|\.(terraform|tofu)rc|\.terraform[\\/](environment|modules[\\/]modules\.json))$/
/** Matches near the start of a state file or of `terraform show -json` output, whatever the file's name. */
const STATE_KEY = /"(terraform_version|lineage)"\s*:/
const HEAD_BYTES = 1024

/**
 * Returns the device and inode of a regular file, which all its links share. Undefined for a pipe or a missing `path`.
 */
function readFileId(path: string): string | undefined {
  const stats = existsSync(path) ? statSync(path, { bigint: true }) : undefined
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined
}

function isStateFile(path: string): boolean {
  const head = Buffer.alloc(HEAD_BYTES)
  const descriptor = openSync(path, 'r')
  try {
    // Removing NUL bytes lets the pattern match the UTF-16 that PowerShell's `>` writes.
    return STATE_KEY.test(head.toString('latin1', 0, readSync(descriptor, head)).replaceAll('\0', ''))
  } finally {
    closeSync(descriptor)
  }
}

function findConflict(path: string, listInputFiles: () => string[]): string | undefined {
  const id = readFileId(path)
  if (id && listInputFiles().some((input) => readFileId(input) === id)) return 'is an input of this run'
  const names = [path, resolveSymlinks(path)].map((candidatePath) => basename(candidatePath))
  if (names.some((name) => TERRAFORM_FILE.test(name))) return 'is named like a Terraform file'
  if (TERRAFORM_SETTINGS_PATH.test(resolveSymlinks(path))) return 'holds Terraform settings'
  if (names.includes(PROJECT_FILE)) return 'is named like the project file'
  if (id && isStateFile(path)) return 'holds Terraform state'
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? 'is a directory' : undefined
}

/** Throws if an `--output` would overwrite an input of this run, or a file that Terraform reads. */
export function assertOutputsNotProtected(outputs: { file?: string }[], listInputFiles: () => string[]): void {
  for (const { file } of outputs) {
    const conflict = file !== undefined && findConflict(file, listInputFiles)
    if (conflict) throw new UserError(`--output ${file} ${conflict}.`, 'Give --output another path.')
  }
}
