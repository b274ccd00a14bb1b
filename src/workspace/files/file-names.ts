export const LOCK_FILE = '.terraform.lock.hcl'
export const STATE_FILE = 'terraform.tfstate'
export const WORKSPACES_DIRECTORY = 'terraform.tfstate.d'
export const TERRAGRUNT_FILE = 'terragrunt.hcl'
export const PROJECT_FILE = 'aks-upgrade.yaml'

/** Terraform skips hidden files. Editor backups (`x.tf~`, `#x.tf#`) do not match the extension. */
export function isConfigurationFile(name: string): boolean {
  return /^[^.].*\.(tf|tofu)(\.json)?$/s.test(name)
}

export function isTestFile(name: string): boolean {
  return /^[^.].*\.(tf|tofu)test\.(hcl|json)$/s.test(name)
}

export function isTofuFile(name: string): boolean {
  return /\.tofu(\.json)?$/.test(name)
}

/** Whether the executable at `path` is OpenTofu, judged by its name. */
export function isTofuExecutable(path = ''): boolean {
  return /tofu[^/\\]*$/i.test(path)
}

export function isOverrideFile(name: string): boolean {
  return /(^|_)override\.(tf|tofu)(\.json)?$/.test(name)
}

/** Returns the file `names` that form a module, in merge order. As in OpenTofu, `x.tofu` shadows `x.tf`. */
export function selectConfigurationFileNames(names: string[]): string[] {
  const candidateNames = new Set(names.filter(isConfigurationFile))
  return [...candidateNames]
    .filter((name) => isTofuFile(name) || !candidateNames.has(name.replace(/\.tf(\.json)?$/, '.tofu$1')))
    .sort()
    .sort((a, b) => Number(isOverrideFile(a)) - Number(isOverrideFile(b)))
}

export const VARIABLE_FILE_EXTENSION_PATTERN = /(^|[./\\])tfvars(\.json)?$/

/** Returns the file `names` that Terraform loads as variable files automatically, lowest precedence first. */
export function selectAutomaticVariableFileNames(names: string[]): string[] {
  return [
    ...['terraform.tfvars', 'terraform.tfvars.json'].filter((name) => names.includes(name)),
    ...names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)).sort(),
  ]
}
