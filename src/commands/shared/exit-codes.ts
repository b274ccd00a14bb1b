export const EXIT_CODES = {
  passed: 0,
  /** The command completed with a negative result, such as a failed gate. */
  rejected: 1,
  /** The command could not complete. */
  failed: 2,
  interrupted: 130,
} as const
