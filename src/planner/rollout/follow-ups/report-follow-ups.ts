import { getSpanLocation } from '../../../hcl/location.ts'
import { removeDuplicatesByKey } from '../../../lists.ts'
import { formatIgnoreNote } from '../../../rewrite/steps/write-value.ts'
import { getRelativePath } from '../../../workspace/files/paths.ts'
import { listResourceInstances } from '../../../workspace/instances/resource-instances.ts'
import type { EnvironmentResourceInstance, Root } from '../../../workspace/model.ts'
import type { Project } from '../../project.ts'
import type { Finding, ReportedFollowUp } from '../../result.ts'
import type { RootAssessment } from '../../root-assessment.ts'
import { findIgnoredArguments, type IgnoringEdit, listDeclaredIgnoringEdits } from './ignored-arguments.ts'
import { formatLookupCommand } from './lookup-command.ts'
import { withRefreshedState } from './refreshed-state.ts'
import { resolveIgnoredArgument } from './write-state-values.ts'

function createFollowUp(
  { options }: Project,
  root: Root,
  instance: EnvironmentResourceInstance,
  { entry, edit }: IgnoringEdit,
  fields: Pick<ReportedFollowUp, 'file' | 'line' | 'isResolvable'>,
): ReportedFollowUp {
  return {
    id: entry.id,
    address: instance.address,
    environment: instance.environment.name,
    argument: edit.path,
    reason: formatIgnoreNote(edit),
    command: edit.lookup && formatLookupCommand(edit.lookup, root, instance, options.executable),
    ...fields,
  }
}

/** Lists the `ignore_changes` members that earlier patches added to `root`. Undefined if there is none. */
export function listReportedFollowUps(
  project: Project,
  { root, drafts, current }: RootAssessment,
): ReportedFollowUp[] | undefined {
  const { matrix, workspace } = project
  const release = current.moved?.workingTreeRelease ?? current.release
  const followUps = drafts
    .flatMap((draft) => findIgnoredArguments(matrix, withRefreshedState(project, draft)))
    .flatMap((ignored) => {
      const { draft, location, comment } = ignored
      const { file, line } = getSpanLocation(location.file, location.span)
      const isResolvable =
        comment !== undefined && resolveIgnoredArgument(matrix, draft, ignored, release) !== undefined
      const fields = { file: getRelativePath(workspace.directory, file), line, isResolvable }
      return draft.deployedInstances
        .filter(({ instance }) => instance.exists !== false)
        .map(({ instance }) => createFollowUp(project, root, instance, ignored, fields))
    })
  return followUps.length > 0 ? removeDuplicatesByKey(followUps, (followUp) => followUp) : undefined
}

/** Lists the `ignore_changes` members that the edits of `findings` will add, and that can be resolved later. */
export function listPlannedFollowUps(project: Project, root: Root, findings: Finding[]): ReportedFollowUp[] {
  const instances = root.environments.flatMap((environment) => listResourceInstances(root, environment))
  return findings
    .filter(({ impact, followUp }) => impact === 'edit' && followUp)
    .flatMap(({ id, addresses, environments, file, line }) =>
      instances
        .filter(({ address, environment }) => addresses.includes(address) && environments.includes(environment.name))
        .flatMap((instance) =>
          listDeclaredIgnoringEdits(project.matrix, instance.resource.subject ?? '')
            .filter(({ entry, edit }) => entry.id === id && edit.lookup)
            .map((edit) => createFollowUp(project, root, instance, edit, { file, line, isResolvable: false })),
        ),
    )
}
