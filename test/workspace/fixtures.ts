import { evaluateExpression } from '../../src/hcl/evaluator/evaluate.ts'
import { parseExpression } from '../../src/hcl/parser/parse.ts'
import { listResourceInstances } from '../../src/workspace/instances/resource-instances.ts'
import { loadWorkspace } from '../../src/workspace/load-workspace.ts'
import { createTemporaryDirectory } from '../support/directories.ts'

export const RESOURCE_GROUP_BLOCK = 'resource "azurerm_resource_group" "main" {}\n'

export const renderModuleCall = (name, source, extraArguments = '') =>
  `module "${name}" {\n  source = "${source}"\n${extraArguments}\n}\n`

/** Creates a temporary directory with `files`. Its path contains a space and a non-ASCII character. */
export const createWorkspaceDirectory = (files) => createTemporaryDirectory(files, 'work space é-')

/** `options` may be a function of the workspace directory's path. */
export function loadTestWorkspace(files, options = {}) {
  const directory = createWorkspaceDirectory(files)
  return loadWorkspace(directory, { env: {}, ...(typeof options === 'function' ? options(directory) : options) })
}

export async function loadFirstRoot(files, options = {}) {
  return (await loadTestWorkspace(files, options)).roots[0]
}

export const loadRootPaths = async (files, options = {}) =>
  (await loadTestWorkspace(files, options)).roots.map(({ path }) => path)

export const captureLoadError = (files, options = {}) =>
  loadTestWorkspace(files, options).then(
    () => Promise.reject(new Error('Expected loadWorkspace to throw, but it succeeded.')),
    (error) => error,
  )

/** Evaluates `expression` in the scope of the instance at `address`, or else of the root module. */
export function evaluateInRoot(root, expression, { address = undefined, environment = root.environments[0] } = {}) {
  const instance = listResourceInstances(root, environment).find((candidate) =>
    address ? candidate.address === address : !candidate.node.caller,
  )
  return evaluateExpression(parseExpression(expression), instance.scope)
}

/** Builds a state document from `instances`, which maps addresses to attributes. */
export function createStateDocument(instances) {
  const resources = Object.entries(instances).map(([address, attributes]) => {
    const [, module, data, type, name, key] = /^(?:(module\..*?)\.)??(data\.)?(azurerm_\w+)\.(\w+)(?:\[(.*)\])?$/.exec(
      address,
    )
    const instance = { index_key: key && JSON.parse(key), attributes }
    return { module, mode: data ? 'data' : 'managed', type, name, instances: [instance] }
  })
  return { version: 4, resources }
}

export const createResourceGroupState = (name) => createStateDocument({ 'azurerm_resource_group.main': { name } })
