import path from 'node:path'
import { preparePatches } from '../../../src/planner/patches/prepare-patches.ts'
import { openProject } from '../../../src/planner/project.ts'
import { fetchProjectModules } from '../../../src/planner/remote-modules.ts'
import { assessProject } from '../../../src/planner/report/project-report.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../../support/upgrades.ts'

export const SOURCE = 'registry.test/acme/aks/azurerm'
export const ROOT_FILES = { 'versions.tf': renderVersionPin('3.117.1') + PROVIDER_BLOCK }

const renderVariable = (name, value) => `variable "${name}" {\n  default = ${value}\n}\n`

/** A module for azurerm 3, with the input `encrypted`. */
export const renderOldModule = (constraint = '< 4.0') =>
  renderVersionPin(constraint) +
  renderVariable('encrypted', 'false') +
  renderClusterBlock('node_os_channel_upgrade = "None"\nimage_cleaner_interval_hours = 48', {
    pool: 'enable_host_encryption = var.encrypted',
  })

/** A module for azurerm 4 that deploys what `renderOldModule` does, unless `name` or `extraArguments` are given. */
export const renderNewModule = ({ constraint = '>= 4.0', input = 'encrypted', name, extraArguments = '' } = {}) =>
  renderVersionPin(constraint) +
  renderVariable(input, 'false') +
  renderClusterBlock(`node_os_upgrade_channel = "None"\nimage_cleaner_interval_hours = 48\n${extraArguments}`, {
    pool: `host_encryption_enabled = var.${input}`,
    name,
  })

export const renderCall = (version, source = SOURCE, name = 'aks') =>
  `module "${name}" {\n  source = "${source}"\n${version ? `  version = "${version}"\n` : ''}\n  encrypted = true\n}\n`

/** Fetches and lists modules but runs no trial, as the interactive planner does before its trial step. */
export async function assessWithModules(files, { project: projectOptions, prepare, ...planOptions } = {}) {
  const directory = createTemporaryDirectory(files)
  await prepare?.(directory)
  const project = await openProject({ directory, env: {}, ...projectOptions })
  const options = { to: '4.74.0', cacheDirectory: createTemporaryDirectory(), trial: 'none', ...planOptions }
  await fetchProjectModules(project, { ...options, trial: 'offline' })
  const report = await assessProject(project, options)
  const [root] = report.roots
  const [candidate] = root.candidates
  const patchSet = await preparePatches(project, report, options)
  const changes = Object.fromEntries(
    patchSet.changes.map((change) => [path.relative(directory, change.path), change.after]),
  )
  const blockers = root.findings.filter(
    ({ key, impact }) => candidate.findings.includes(key) && ['unsafe', 'needs-review'].includes(impact),
  )
  return { directory, report, root, candidate, blockers, patchSet, changes }
}
