import { resolve } from 'node:path'
import { findCloudWorkspace } from '../../workspace/environments/cloud-workspace.ts'
import { selectAutomaticVariableFileNames } from '../../workspace/files/file-names.ts'
import { getRelativePath, resolveRealPath } from '../../workspace/files/paths.ts'
import type { Environment, Root, VariableFlag } from '../../workspace/model.ts'
import { findBackendBlock } from '../../workspace/modules/module-queries.ts'
import { splitVariableAssignment } from '../../workspace/variables/variable-layers.ts'
import type { RolloutEnvironment } from '../result.ts'

type VariableInputs = Pick<RolloutEnvironment, 'variableFiles' | 'variableNames'>

function listVariableInputs({ directory }: Root, { variableFiles = [], variables }: Environment): VariableInputs {
  const isAutomatic = (path: string): boolean =>
    !path.includes('/') && selectAutomaticVariableFileNames([path]).length > 0
  return {
    variableFiles: variableFiles.map((file) => getRelativePath(directory, file)).filter((path) => !isAutomatic(path)),
    variableNames: [...variables].flatMap(([name, { assignment }]) => (assignment ? [] : name)),
  }
}

/** Terragrunt passes the unit's own inputs, so only the flags of this run remain. */
function listTerragruntInputs({ directory, tree }: Root, flags: VariableFlag[]): VariableInputs {
  return {
    variableFiles: flags.flatMap((flag) =>
      'file' in flag ? getRelativePath(directory, resolveRealPath(flag.file) ?? resolve(flag.file)) : [],
    ),
    variableNames: flags
      .flatMap((flag) => ('assignment' in flag ? splitVariableAssignment(flag.assignment)[0] : []))
      .filter((name) => tree.module.variables.has(name)),
  }
}

/** Describes how a command selects each environment of `root` and passes its values. */
export function listRolloutEnvironments(root: Root, flags: VariableFlag[]): RolloutEnvironment[] {
  const { module } = root.tree
  const environments = root.environments.filter(({ isVariant }) => !isVariant)
  const usesWorkspaces = environments.some(({ workspace = 'default' }) => workspace !== 'default')
  const selectState = ({ workspace }: Environment): Pick<RolloutEnvironment, 'workspace' | 'unknownSelector'> => {
    if (environments.length === 1) return usesWorkspaces && !findCloudWorkspace(module) ? { workspace } : {}
    const isUnique = environments.filter((other) => other.workspace === workspace).length === 1
    if (workspace !== undefined && isUnique) return { workspace }
    const hasBackendSettings = findBackendBlock(module)?.type === 'backend' && !usesWorkspaces
    return { unknownSelector: hasBackendSettings ? 'backend-config' : 'workspace' }
  }
  return environments.map((environment) => ({
    name: environment.name,
    ...selectState(environment),
    ...(root.terragruntFile ? listTerragruntInputs(root, flags) : listVariableInputs(root, environment)),
  }))
}
