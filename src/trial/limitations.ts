import type { Gap } from '../verdict/gap.ts'
import type { TrialResult } from './model.ts'
import { EnvironmentFault } from './process/faults.ts'
import { InstallFailure } from './process/provider-installer.ts'
import type { TerraformVersionInfo } from './process/terraform.ts'
import type { PlanLimitation } from './run-trial.ts'

export function describeInstallFailure(
  version: string,
  { reason }: InstallFailure,
  alternative: string,
): PlanLimitation {
  return {
    reason: `azurerm ${version} could not be installed`,
    problem: { message: reason },
    nextStep: `Make azurerm ${version} available from your registry or mirror, or ${alternative}.`,
  }
}

export function describeEnvironmentFault({ build, message }: EnvironmentFault): PlanLimitation {
  return {
    reason: `azurerm ${build.version} could not be run on this machine`,
    problem: { message },
    nextStep: 'Check the free memory and disk space and the provider package in your mirror, and run again.',
  }
}

export function createResultWithoutEvidence(
  outcome: TrialResult['outcome'],
  { name, version }: TerraformVersionInfo,
  gap: Gap,
): TrialResult {
  return {
    ...{ outcome, tool: `${name} ${version}`, evidence: 'matrix', currentEvidence: 'matrix', isCached: false },
    ...{
      gaps: [gap],
      notes: [gap.reason],
      errors: [],
      changes: [],
      existingErrors: [],
      pendingChanges: [],
      madeUp: [],
    },
  }
}
