import { expect, onTestFinished, test, vi } from 'vitest'
import { isNestedBlock } from '../../../src/matrix/schema/history.ts'
import { openTrialRunner } from '../../../src/trial/runner.ts'
import { loadWorkspace } from '../../../src/workspace/load-workspace.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { resolveProgram, stubTerraformEnv } from '../../support/toolchain.ts'
import { CLUSTER_ADDRESS, formatChanges, renderCluster, stubEnvironmentVariables } from '../support.ts'
import { createWrapper } from '../wrapper.ts'
import { renderFleet, ROOT_NAMES } from './roots.ts'

// With more workers, each root would get one to itself.
vi.mock('node:os', async (importOriginal) => ({ ...(await importOriginal()), availableParallelism: () => 2 }))

const [CURRENT, TARGET] = ['1.44.0', '2.20.0']

async function loadRoots(files, paths) {
  stubEnvironmentVariables({})
  stubTerraformEnv({ azurerm: [CURRENT, TARGET] })
  return (await loadWorkspace(createTemporaryDirectory(files), { roots: paths, isNestedBlock })).roots
}

/** Opens a runner with an empty cache. `runTrial` returns the result of a root, or the message of its error. */
async function openRunner(wrapper, options) {
  const { executable, readCommands } = wrapper
  const cacheDirectory = createTemporaryDirectory()
  const runner = await openTrialRunner({ mode: 'offline', timeoutSeconds: 150, executable, cacheDirectory, ...options })
  onTestFinished(() => runner.close())
  const runTrial = (root) =>
    runner
      .run({
        current: { root, version: CURRENT },
        target: { root, version: TARGET },
        environment: root.environments[0].name,
        migrateAttributes: (_, attributes) => attributes,
      })
      .catch(({ message }) => message)
  return {
    runTogether: async (roots) =>
      Object.fromEntries(await Promise.all(roots.map(async (root) => [root.path, await runTrial(root)]))),
    runTrial,
    countPlans: () => readCommands().filter((command) => command === 'plan').length,
  }
}

test.each([
  ['terraform', undefined, false],
  ['terraform', undefined, true],
  ['terraform', '1.5.7', true],
  ['tofu', undefined, false],
])('each root of a batch gets the result of a separate run: %s %s, state: %s', async (name, version, hasState) => {
  const roots = await loadRoots(renderFleet({ hasState }), ROOT_NAMES)
  const [shared, separate] = [
    await openRunner(createWrapper(':', resolveProgram(name, version))),
    await openRunner(createWrapper(':', resolveProgram(name, version))),
  ]
  const runInTurn = async () => {
    const results = {}
    for (const root of roots) results[root.path] = await separate.runTrial(root)
    return results
  }
  const [results, expectedResults] = await Promise.all([shared.runTogether(roots), runInTurn()])

  expect(Object.keys(results).sort()).toEqual(ROOT_NAMES.toSorted())
  // Terraform lists the members of a cycle in random order.
  const normalizeResults = (value) => JSON.parse(JSON.stringify(value).replace(/local\.[ab]\b/g, 'local'))
  expect(normalizeResults(results)).toEqual(normalizeResults(expectedResults))
  expect(formatChanges(results.replaced.changes)).toEqual([
    `replace ${CLUSTER_ADDRESS} network_profile.load_balancer_sku`,
  ])
  expect(formatChanges(results.nested.changes)).toEqual([
    `replace module.aks.${CLUSTER_ADDRESS} network_profile.load_balancer_sku`,
  ])
  expect(results.aliases).toMatchObject({ outcome: 'passed', evidence: 'offline-plan', existingErrors: [] })
  expect(results['target-error'].outcome).toBe('failed')
  expect(results['secret-error'].existingErrors).toHaveLength(1)
  expect(JSON.stringify(results)).not.toMatch(/hush|aks_trial_root/)
})

/** Eight roots whose clusters are named `cluster0` to `cluster7`. */
function loadSimilarRoots(body = '', extraFiles = {}) {
  const names = Array.from({ length: 8 }, (_, index) => `cluster${index}`)
  const files = names.map((name) => [`${name}/main.tf`, renderCluster({ name: `"${name}"`, body })])
  return loadRoots({ ...Object.fromEntries(files), ...extraFiles }, names)
}

const listOutcomes = (results) => Object.values(results).map((result) => result.outcome ?? result)

test.each([
  ['passed', ''],
  ['failed', 'agent_pool_profile {\n name = "old"\n vm_size = "Standard_D2s_v3"\n }'],
])('roots whose trials have %s share one plan for each worker and release', async (outcome, body) => {
  const roots = await loadSimilarRoots(body)
  const { runTogether, countPlans } = await openRunner(createWrapper())
  expect(listOutcomes(await runTogether(roots))).toEqual(Array(8).fill(outcome))
  expect(countPlans()).toBe(4)
})

test("a root's timeout does not reach the others of its batch", async () => {
  const roots = await loadSimilarRoots()
  const wrapper = createWrapper('if grep -rq --include=main.tf cluster3 .; then exec sleep 600; fi')
  const { runTogether } = await openRunner(wrapper, { timeoutSeconds: 15 })
  expect(listOutcomes(await runTogether(roots))).toEqual(
    Array(8).fill('passed').with(3, '`terraform plan` was stopped after 15 seconds.'),
  )
})

test("a crash on one root's provider block does not reach the others of its batch", async () => {
  const roots = await loadSimilarRoots('', { 'cluster3/provider.tf': 'provider "azurerm" {\n features {}\n}' })
  const { runTogether } = await openRunner(createWrapper())
  const results = Object.values(await runTogether(roots))
  expect(results.map(({ evidence }) => evidence)).toEqual(Array(8).fill('offline-plan').with(3, 'validate'))
  expect(results[3].gaps[0].nextStep).toMatch(/The provider crashed/)
})
