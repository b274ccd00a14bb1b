import { createResourceDrafts } from '../../assess/create-drafts.ts'
import type { ResourceDraft } from '../../assess/model.ts'
import { assessReleaseRange } from '../../assess/release-range.ts'
import { parseHclFile } from '../../hcl/parser/parse.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import type { SourceFile } from '../../hcl/syntax.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { PROVIDER_WORKSPACE_OPTIONS } from '../../matrix/workspace-options.ts'
import { deduplicateEdits, type FileEdit } from '../../rewrite/file-edit.ts'
import { createResourceEdits } from '../../rewrite/print/resource.ts'
import { createReferenceEdits } from '../../rewrite/references/rewrite-references.ts'
import { createSingleReleaseRange, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { createJsonLabelCounter } from '../../workspace/files/json-block-labels.ts'
import type { Environment, Module, Root, StateInstance } from '../../workspace/model.ts'
import { buildModule } from '../../workspace/modules/build-module.ts'
import { mapModuleTree } from '../../workspace/modules/map-module-tree.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { getResourceKey } from '../../workspace/modules/resource-key.ts'

function applyFileEdits(file: SourceFile, edits: FileEdit[]): SourceFile {
  const textEdits = deduplicateEdits(edits.filter((fileEdit) => fileEdit.file === file)).map(({ edit }) => edit)
  const isEmbedded = file.syntax === 'native' && file.body.start > 0
  if (textEdits.length === 0 || isEmbedded) return file
  const labelCounter = createJsonLabelCounter(PROVIDER_WORKSPACE_OPTIONS.isNestedBlock)
  return parseHclFile(file.path, applyTextEdits(file.text, textEdits), labelCounter)
}

function applyModuleEdits(module: Module, edits: FileEdit[]): Module {
  if (!edits.some(({ file }) => module.fileNames.has(file))) return module
  const files = new Map([...module.fileNames].map(([file, name]) => [name, applyFileEdits(file, edits)]))
  return { ...module, ...buildModule(module.directory, files, module) }
}

function withMigratedState(environment: Environment, drafts: ResourceDraft[]): Environment {
  if (!environment.state) return environment
  const migratedStates = new Map(
    drafts
      .flatMap(({ deployedInstances }) => deployedInstances)
      .filter(({ instance }) => instance.environment === environment && instance.deployed?.length === 1)
      .map(({ instance, state }) => [instance.deployed![0], state]),
  )
  const instances = environment.state.instances
    .values()
    .map(({ address, attributes }): [string, StateInstance] => [
      address,
      { address, attributes: migratedStates.get(attributes) ?? attributes },
    ])
  return { ...environment, state: { ...environment.state, instances: new Map(instances) } }
}

/**
 * Returns an in-memory copy of `root` whose registry and git modules, and their states, have the matrix's edits from
 * `current` to `target`. The static diff can then compare them with a module version that is written for `target`.
 */
export function translateInstalledModules(
  matrix: Matrix,
  root: Root,
  current: ReleaseOrdinal,
  target: ReleaseOrdinal,
): Root {
  const sourcesByDirectory = new Map(
    listUniqueModules(root.tree).map(({ directory, installedFrom }) => [directory, installedFrom]),
  )
  const getSource = ({ directory }: Module): string | undefined => sourcesByDirectory.get(directory)
  if (current === target || sourcesByDirectory.values().every((source) => source === undefined)) return root
  const mapModules = (input: Root, mapModule: (module: Module) => Module): Root => ({
    ...input,
    tree: mapModuleTree(input.tree, (module) => (getSource(module) === undefined ? module : mapModule(module))),
  })

  // The edit steps skip a module that has `installedFrom`.
  const editableRoot = mapModules({ ...root, loadTestFiles: () => [] }, (module) => ({
    ...module,
    installedFrom: undefined,
  }))
  const upgrade = { current, oldest: current, range: createSingleReleaseRange(target), skipsAdvice: true }
  const drafts = createResourceDrafts([{ root: editableRoot, current }])
    .filter(({ module, subject }) => getSource(module) !== undefined && subject !== 'provider')
    .filter(({ module, resource }) => !resource.declarations.every(({ file }) => module.unitFiles?.has(file)))
    .map((draft) => assessReleaseRange(matrix, draft, upgrade).drafts[0]!.draft)
  const resourceEdits = drafts.flatMap(({ module, resource, body }) => createResourceEdits(module, resource, body))
  const editedRoot = mapModules(editableRoot, (module) => applyModuleEdits(module, resourceEdits))

  const changes = new Map(drafts.map(({ resource, referenceChanges }) => [getResourceKey(resource), referenceChanges]))
  const referenceEdits = createReferenceEdits(editedRoot, ({ resource }) => changes.get(getResourceKey(resource)) ?? [])
  const { tree } = mapModules(editedRoot, (module) => ({
    ...applyModuleEdits(module, referenceEdits),
    installedFrom: getSource(module),
  }))
  return { ...root, tree, environments: root.environments.map((environment) => withMigratedState(environment, drafts)) }
}
