import type { EnvironmentInputs } from '../context.ts'
import type { VariableFileGroup } from '../variables/files/groups.ts'

export interface CandidateEnvironment extends EnvironmentInputs {
  /** Absent if no optional variable file is specific to this environment. */
  group?: VariableFileGroup
}
