import type { ResourceDraft } from '../../../assess/model.ts'
import type { Project } from '../../project.ts'

/** Returns `draft` with the attributes that a live trial read from Azure, which may include some that state lacks. */
export function withRefreshedState({ refreshedStates }: Project, draft: ResourceDraft): ResourceDraft {
  if (!refreshedStates) return draft
  const deployedInstances = draft.deployedInstances.map((deployed) => {
    const { environment, address } = deployed.instance
    const state = refreshedStates.get(deployed.root.path)?.byEnvironment.get(environment.name)?.get(address)
    return state ? { ...deployed, state } : deployed
  })
  return { ...draft, deployedInstances }
}
