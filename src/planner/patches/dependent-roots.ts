import { createResourceDrafts } from '../../assess/create-drafts.ts'
import { findInvalidReleaseRanges } from '../../assess/incompatible-releases.ts'
import type { ResourceDraft, RuleMatch } from '../../assess/model.ts'
import { hasIdempotentEdits } from '../../assess/release-range.ts'
import { UserError } from '../../errors.ts'
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { createSingleReleaseRange, isReleaseInRange, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Root } from '../../workspace/model.ts'
import { getMergedNestedBlocks, listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { getResourceKey } from '../../workspace/modules/resource-key.ts'
import { listUntrackedTemplatePaths } from '../../workspace/references/find-references.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import { getModuleOperations } from '../modules/load-operations.ts'
import type { EditChoices } from '../options.ts'
import type { Project } from '../project.ts'
import { createRootBaseline, type RootBaseline } from '../root-assessment.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import { type DependentRoot, listEditableFiles } from './file-users.ts'
import { rewriteRoots } from './rewrite-roots.ts'
import type { UpgradeStep } from './upgrade-steps.ts'

/** An edit that maps an enum value also maps it in the validation rules of the variable that supplies it. */
function countFailedValidations(root: Root): number {
  const instances = root.environments.flatMap((environment) => listResourceInstances(root, environment))
  return instances.flatMap(({ node, scope, exists }) =>
    [...(exists === false ? [] : node.module.variables.values())]
      .flatMap((variable) => getMergedNestedBlocks(variable, 'validation'))
      .flatMap(({ block }) => findBodyAttribute(block.body, 'condition') ?? [])
      .filter((condition) => evaluateExpression(condition.value, scope) === false),
  ).length
}

/** Counts the blocks, pins and validations of `root` that fail on `release`. */
export function countReleaseProblems({ matrix }: Project, root: Root, release: ReleaseOrdinal): number {
  const pinnedReleases = getProviderReleaseCatalog(matrix).listMatching(root.pins.map(({ constraint }) => constraint))
  const invalidRanges = createResourceDrafts([{ root, current: release }]).flatMap((draft) =>
    findInvalidReleaseRanges(matrix, draft, createSingleReleaseRange(release)),
  )
  const rejectionCount = invalidRanges.filter((range) => isReleaseInRange(range, release)).length
  return rejectionCount + Number(!pinnedReleases.includes(release)) + countFailedValidations(root)
}

function listLinesWithoutWhitespace(text = ''): Set<string> {
  return new Set(text.replace(/[^\S\n]/g, '').split('\n'))
}

/**
 * Whether `step` adds lines to a shared file that upgrading `baseline` alone would not add. An edit that sets an old
 * default, or a value from state, is valid for any root but may change what that root deploys.
 */
function changesBehaviour(
  project: Project,
  baseline: RootBaseline & { drafts: ResourceDraft[] },
  step: UpgradeStep,
  choices: EditChoices,
): boolean {
  const deployedDrafts = baseline.drafts.filter(({ deployedInstances }) =>
    deployedInstances.some(({ instance }) => instance.exists !== false),
  )
  const deployedKeys = new Set(deployedDrafts.map(({ resource }) => getResourceKey(resource)))
  const paths = new Set(
    step.ruleMatches.flatMap(({ impact, rule, draft: { resource } }) => {
      const path = resource.declarations[0]?.file.path ?? ''
      const isShared = deployedKeys.has(getResourceKey(resource))
      return impact === 'edit' && rule && !hasIdempotentEdits(rule) && isShared ? path : []
    }),
  )
  if (paths.size === 0) return false
  const ownUpgradeTexts = rewriteRoots(project, [baseline], step.release, choices).overlay.texts
  const { originalTexts, texts } = step.overlay
  return paths.values().some((path) => {
    const addedLines = listLinesWithoutWhitespace(texts.get(path)).difference(
      listLinesWithoutWhitespace(originalTexts.get(path)),
    )
    const isPin = (line: string): boolean =>
      /^"?version"?[=:]/.test(line) || line.startsWith(`${project.matrix.provider.name}=`)
    return !addedLines
      .difference(listLinesWithoutWhitespace(ownUpgradeTexts.get(path)))
      .values()
      .every(isPin)
  })
}

/** Whether `step` maps an enum value to one that the current release rejects. A change of case is accepted. */
function renamesValueEarly(project: Project, baseline: RootBaseline, editedRoot: Root, step: UpgradeStep): boolean {
  const isRenaming = ({ rule }: RuleMatch): boolean =>
    rule !== undefined &&
    baseline.current.release < rule.range.from &&
    rule.edits.some(
      (edit) =>
        edit.kind === 'map' &&
        Object.entries(edit.values ?? {}).some(([from, to]) => from.toLowerCase() !== to.toLowerCase()),
    )
  const countOldValues = (root: Root): number =>
    rewriteRoots(project, [{ root, current: baseline.current }], step.release, { noEdits: true }).ruleMatches.filter(
      isRenaming,
    ).length
  return step.ruleMatches.some(isRenaming) && countOldValues(editedRoot) < countOldValues(baseline.root)
}

/** Whether `step` edits a template to which the root passes an object other than a resource, on any release. */
export function wouldBreakTemplateCall({ loaded }: DependentRoot, { overlay }: UpgradeStep): boolean {
  return !!loaded && listUntrackedTemplatePaths(loaded.root).some((path) => overlay.texts.has(path))
}

/** Whether `step` changes the type of a resource of a root that is not in `baselines`, and so gets no `import` block. */
export function wouldMissImport(
  { loaded }: DependentRoot,
  { plan, overlay }: UpgradeStep,
  baselines: RootBaseline[],
): boolean {
  if (!loaded || plan.stages.length === 0 || baselines.some(({ root }) => root.directory === loaded.root.directory))
    return false
  const migratedPaths = plan.stages
    .flatMap(({ release, migrations }) => (release === undefined ? [] : migrations))
    .map(({ draft }) => draft.resource.declarations[0]!.file.path)
    .filter((path) => overlay.texts.has(path))
  return listUniqueModules(loaded.root.tree).some(({ files }) => files.some(({ path }) => migratedPaths.includes(path)))
}

/** Whether the module moves of `step` change what a root outside `step` deploys, or edit a root that was not read. */
export function wouldModuleMoveChangeRoot(
  project: Project,
  { loaded }: DependentRoot,
  { moduleTexts }: UpgradeStep,
): boolean {
  if (!moduleTexts) return false
  if (!loaded) return true
  return (
    listEditableFiles(loaded.root).some((path) => moduleTexts.has(path)) &&
    getModuleOperations().isRootChangedByModuleEdits(project.matrix, loaded, moduleTexts)
  )
}

/** Whether a root that stays on its release would fail, or deploy something else, after the edits of `step`. */
export function wouldBreakDependentRoot(
  project: Project,
  { loaded }: DependentRoot,
  step: UpgradeStep,
  choices: EditChoices,
): boolean {
  // An unreadable root cannot be verified, so it counts as broken.
  if (!loaded) return true
  const { root, workspace } = loaded
  const isBroken = catchUserError(() => {
    const baseline = createRootBaseline(project.matrix, root, undefined)
    const { release } = baseline.current
    const editedRoot = workspace.reload(root, step.overlay.texts)
    return (
      editedRoot.lock?.version !== root.lock?.version ||
      countReleaseProblems(project, editedRoot, release) > countReleaseProblems(project, root, release) ||
      renamesValueEarly(project, baseline, editedRoot, step) ||
      changesBehaviour({ ...project, workspace }, baseline, step, choices)
    )
  })
  return isBroken instanceof UserError || isBroken
}
