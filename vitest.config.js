import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    setupFiles: ['test/support/fixed-date.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})
