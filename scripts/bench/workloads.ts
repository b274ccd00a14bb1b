import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { renderRootFiles } from './generate/files.ts'
import { generateFleetTraits, SINGLE_ROOT, UPGRADE, writeRepository } from './generate/repository.ts'
import type { RootTraits } from './generate/traits.ts'

/** File contents by path, relative to the repository. */
export type WorkloadFiles = Record<string, string>

const VARIABLE_FILE = 'terraform.tfvars'

/** Returns `count` roots with the design of `SINGLE_ROOT`, each with its own names and values. */
function generateUniformTraits(count: number, release = UPGRADE.current): RootTraits[] {
  const { hasLock, hasBackend, hasModule, hasMonitoring } = SINGLE_ROOT
  const fixedTraits = { hasLock, hasBackend, hasModule, hasMonitoring, release, constraint: release }
  return generateFleetTraits(count).map((traits) => ({ ...traits, ...fixedTraits, major: parseInt(release, 10) }))
}

function prefixPaths(directory: string, files: WorkloadFiles): WorkloadFiles {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${directory}/${path}`, text]))
}

const mergeFiles = (fileSets: WorkloadFiles[]): WorkloadFiles => Object.assign({}, ...fileSets)

/** Renders `count` independent roots on `release`, each with `extraFiles`. */
export function renderUniformFleet(count: number, release?: string, extraFiles: WorkloadFiles = {}): WorkloadFiles {
  return mergeFiles(
    generateUniformTraits(count, release).map((traits) =>
      prefixPaths(traits.name, { ...renderRootFiles(traits), ...extraFiles }),
    ),
  )
}

/** Renders `count` roots under `envs/` that all call `modules/aks`. */
export function renderSharedModuleFleet(count: number, release?: string): WorkloadFiles {
  const [firstTraits] = generateUniformTraits(1, release)
  const isModuleFile = ([path]: [string, string]): boolean => path.startsWith('aks/')
  const listFiles = (traits: RootTraits): [string, string][] =>
    Object.entries(renderRootFiles({ ...traits, hasModule: true }))
  const roots = generateUniformTraits(count, release).map((traits) => {
    const files = Object.fromEntries(listFiles(traits).filter((file) => !isModuleFile(file)))
    const call = files['cluster.tf']!.replace('"./aks"', '"../../modules/aks"')
    return prefixPaths(`envs/${traits.name}`, { ...files, 'cluster.tf': call })
  })
  return mergeFiles([
    prefixPaths('modules', Object.fromEntries(listFiles(firstTraits!).filter(isModuleFile))),
    ...roots,
  ])
}

/** Renders the single root without its variable file, and returns it with `count` such files by name. */
function renderRootAndValues(count: number): { rootFiles: WorkloadFiles; valuesByName: [string, string][] } {
  const { [VARIABLE_FILE]: _values, ...rootFiles } = renderRootFiles(SINGLE_ROOT)
  const valuesByName = generateUniformTraits(count).map((traits): [string, string] => [
    traits.name,
    renderRootFiles(traits)[VARIABLE_FILE]!,
  ])
  return { rootFiles, valuesByName }
}

export function renderEnvironmentRoot(environmentCount: number): WorkloadFiles {
  const { rootFiles, valuesByName } = renderRootAndValues(environmentCount)
  return mergeFiles([rootFiles, ...valuesByName.map(([name, values]) => ({ [`env/${name}.tfvars`]: values }))])
}

/** Renders `unitCount` Terragrunt units that include one parent and deploy one local source. */
export function renderTerragruntTree(unitCount: number): WorkloadFiles {
  const { rootFiles, valuesByName } = renderRootAndValues(unitCount)
  const units = valuesByName.map(([name, values]) => ({
    [`live/${name}/terragrunt.hcl`]: `include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules/cluster"
}

inputs = {
${values}}
`,
  }))
  const parent = { 'live/root.hcl': 'inputs = {\n  kubernetes_version = "1.30"\n}\n' }
  return mergeFiles([prefixPaths('modules/cluster', rootFiles), parent, ...units])
}

/** Renders the single root with `poolCount` instances of its node pool. */
export function renderManyPoolRoot(poolCount: number): WorkloadFiles {
  const pools = Array.from({ length: poolCount }, (_, index) => ({ ...SINGLE_ROOT.systemPool, name: `pool${index}` }))
  return renderRootFiles({ ...SINGLE_ROOT, pools })
}

/** A block of a type that azurerm 4.0 removes. */
export const REMOVED_TYPE_FILES = {
  'dashboard.tf': `resource "azurerm_dashboard" "main" {
name = "dashboard-\${local.name}"
resource_group_name = azurerm_resource_group.main.name
location = var.location
dashboard_properties = jsonencode({ lenses = {} })
}
`,
}

/** A release in the syntax of helm 2.x. */
export const HELM_FILES = {
  'helm.tf': `terraform {
required_providers {
helm = { source = "hashicorp/helm", version = "2.17.0" }
}
}

provider "helm" {
kubernetes {
host = azurerm_kubernetes_cluster.main.kube_config[0].host
}
}

resource "helm_release" "ingress" {
name = "ingress-\${local.name}"
chart = "ingress-nginx"

set {
name = "controller.replicaCount"
value = var.stage == "prod" ? 3 : 1
}
}
`,
}

/** Writes and formats `files` in the git repository `directory`, which is created if necessary. */
export function writeWorkload(directory: string, files: WorkloadFiles): Promise<string> {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true })
    writeFileSync(join(directory, path), text)
  }
  return writeRepository(directory, [])
}

export async function commitRepository(cwd: string): Promise<void> {
  const runGit = execa({ cwd })
  await runGit`git add -A`
  await runGit`git -c user.name=bench -c user.email=bench@example.test commit -q --no-gpg-sign -m base`
}
