import { createBaseCheckout } from '../../workspace/git/base-checkout.ts'
import type { Root, Workspace } from '../../workspace/model.ts'
import type { PlanOptions } from '../options.ts'
import type { Project } from '../project.ts'
import { createRootReport } from '../report/root-report.ts'
import type { RootReport } from '../result.ts'
import type { ReleaseSelection } from '../search/select-release.ts'
import { assessDeletedRoot, assessRootChange, type ChangeAssessment } from './assess-change.ts'
import { readBaseWorkspace, readDeletedRoots } from './workspace.ts'

/** Assesses the working tree against `--base`. Disposing of the assessor removes its checkout. */
export interface BaseAssessor extends Disposable {
  assessRoot(root: Root): ChangeAssessment
  reportDeletedRoots(): RootReport[]
}

function reportDeletedRoots(project: Project, deleted: Workspace, ref: string, options: PlanOptions): RootReport[] {
  const baseProject = { ...project, workspace: deleted }
  return deleted.roots.map((root) => {
    const assessment = assessDeletedRoot(baseProject, root, ref)
    const { release } = assessment.current
    const selection: ReleaseSelection = { assessment, requestedRelease: release, best: release, untried: [], notes: [] }
    return { ...createRootReport(baseProject, selection, new Map(), options), sharesModulesWith: [] }
  })
}

export async function openBaseAssessor(project: Project, ref: string, options: PlanOptions): Promise<BaseAssessor> {
  using cleanup = new DisposableStack()
  const checkout = cleanup.use(await createBaseCheckout(project.workspace.repository, ref))
  const base = await readBaseWorkspace(project, ref, checkout, options)
  const deleted = await readDeletedRoots(project, checkout)
  const resources = cleanup.move()
  return {
    assessRoot: (root) => assessRootChange(project, base, root, options),
    reportDeletedRoots: () => (deleted ? reportDeletedRoots(project, deleted, ref, options) : []),
    [Symbol.dispose]: () => resources.dispose(),
  }
}
