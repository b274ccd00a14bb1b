import { ESLint } from 'eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint()

async function isRejectedByLinter(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath })
  return messages.some(({ ruleId }) => ruleId?.startsWith('project/'))
}

test.each([
  ['src/hcl/x.ts', "import '../workspace/load-workspace.ts'"],
  ['src/hcl/x.ts', "import '../../src/workspace/load-workspace.ts'"],
  ['src/hcl/x.ts', "export * from '../workspace/load-workspace.ts'"],
  ['src/hcl/x.ts', "export { loadWorkspace } from '../workspace/load-workspace.ts'"],
  ['src/hcl/x.ts', "export type Root = import('../workspace/model.ts').Root"],
  ['src/rewrite/steps/x.ts', "await import('../../assess/release-range.ts')"],
  ['src/ui/x.tsx', 'await import(`../commands/plan.ts`)'],
  ['src/hcl/syntax.ts', "import type {} from './walk.ts'"],
  ['src/planner/x.ts', "export const getVerdict = (trial) => trial?.verdict ?? 'safe'"],
  ['src/x.ts', "import './versions/ordinal.ts'"],
])('the linter rejects in %s: %s', async (file, code) => {
  expect(await isRejectedByLinter(file, code)).toBe(true)
})

test('the linter allows an import from a lower layer', async () => {
  const code = "import '../lists.ts'\nimport './draft/tree.ts'\nawait import('../matrix/load.ts')"
  expect(await isRejectedByLinter('src/rewrite/x.ts', code)).toBe(false)
})
