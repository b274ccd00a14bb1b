import { vi } from 'vitest'

// The default of `--today` is fixed in this process and in the commands that it starts, so that no test reads the clock.
process.env.AKS_UPGRADE_TODAY = '2027-01-05'

vi.mock('../../src/iso-date.ts', async (importOriginal) => ({
  ...(await importOriginal()),
  getCurrentDate: () => process.env.AKS_UPGRADE_TODAY,
}))
