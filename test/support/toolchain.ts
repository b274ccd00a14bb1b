import { vi } from 'vitest'
import { createTerraformEnv, type ToolchainRequest } from '../../scripts/toolchain.ts'

export * from '../../scripts/toolchain.ts'

/** Sets the toolchain's variables for `request` in `process.env`, until `vi.unstubAllEnvs()`. */
export function stubTerraformEnv(request: ToolchainRequest) {
  for (const [name, value] of Object.entries(createTerraformEnv(request))) vi.stubEnv(name, value)
}
