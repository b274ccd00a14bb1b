import path from 'node:path'
import { diffEnvironments } from '../../src/planner/base/compare-root.ts'
import { migrateModuleCall } from '../../src/planner/module-inputs/migrate-call.ts'
import { translateInstalledModules } from '../../src/planner/module-inputs/translate-modules.ts'
import { WorkspaceOverlay } from '../../src/planner/patches/workspace-overlay.ts'
import { openProject } from '../../src/planner/project.ts'
import { parseOrdinal } from '../../src/versions/ordinal.ts'
import { getModuleFetchKey } from '../../src/workspace/modules/installed-modules.ts'
import { createTemporaryDirectory } from './directories.ts'

/** A module that has `declarations` and a resource group whose body is `body`. */
export const printGroupModule = (declarations, body, name = 'this') => `${declarations}
resource "azurerm_resource_group" "${name}" {
  ${['name = "platform"', 'location = "westeurope"'].filter((line) => !new RegExp(`^\\s*${line.split(' ')[0]} =`, 'm').test(body)).join('\n')}
  ${body}
}
`

/** A module that has `declarations` and a node pool whose body is `body`. */
export const printPoolModule = (declarations, body, name = 'this') => `${declarations}
resource "azurerm_kubernetes_cluster_node_pool" "${name}" {
  kubernetes_cluster_id = "/cluster"
  ${body}
}
`

export const printCall = (...lines) =>
  `module "aks" {\n  source  = "acme/aks/azurerm"\n  version = "1.0.0"\n\n${lines.map((line) => `  ${line}\n`).join('')}}\n`

/**
 * Migrates a call of acme/aks/azurerm in `files` from 1.0.0 to 2.0.0. Each of `versions` is the text of that version's
 * main.tf, or its files. `differences` is what the static diff finds between the deployed and the edited roots.
 */
export async function migrateFiles(input, versions, { from = '4.74.0', address = 'module.aks', ...options } = {}) {
  const files = typeof input === 'string' ? { 'main.tf': input } : input
  const directory = createTemporaryDirectory(files)
  const fetches = new Map(
    versions.map((content, index) => {
      const moduleDirectory = createTemporaryDirectory(typeof content === 'string' ? { 'main.tf': content } : content)
      const key = getModuleFetchKey({ source: 'acme/aks/azurerm', version: `${index + 1}.0.0` })
      return [key, { modules: [{ key: '', directory: moduleDirectory, subdirectory: '' }] }]
    }),
  )
  const stateFile = files['state.json'] && path.join(directory, 'state.json')
  const { workspace, matrix } = await openProject({ directory, env: {}, fetches, stateFile, ...options })
  const [current, target] = [parseOrdinal(from), parseOrdinal('4.74.0')]
  const overlay = new WorkspaceOverlay(workspace, workspace.roots)
  const textFiles = Object.entries(files).filter(([, text]) => typeof text === 'string')
  overlay.texts = new Map(textFiles.map(([name, text]) => [path.join(directory, name), text.replace('1.0.0', '2.0.0')]))
  const upgrades = workspace.roots.map((before, index) => ({
    before,
    workingRoot: before,
    after: overlay.getRoot(index),
    address,
    current,
  }))

  const { edits, changes, manualSteps } = migrateModuleCall({ workspace, matrix }, upgrades, target)
  overlay.apply(edits)
  const edited = Object.fromEntries([...overlay.texts].map(([file, text]) => [path.relative(directory, file), text]))
  const differences = workspace.roots.flatMap((root, index) =>
    diffEnvironments(translateInstalledModules(matrix, root, current, target), overlay.getRoot(index), target),
  )
  return {
    edited,
    /** The lines of the call's inputs in main.tf, with single spaces. */
    inputs: /version = "2.0.0"\s*(.*?)\s*^\}/ms
      .exec(edited['main.tf'] ?? '')?.[1]
      .split('\n')
      .map((line) => line.trim().replace(/ +/g, ' '))
      .filter(Boolean),
    changes,
    manualSteps,
    stepNames: manualSteps.map(({ kind, names }) => `${kind} ${names}`),
    differences: [...new Set(differences.map(({ action, address, path }) => `${action} ${address} ${path}`.trim()))],
  }
}
