import { expect, test } from 'vitest'
import { runCli } from '../support/cli.ts'
import { renderClusterRoot } from '../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../support/directories.ts'

const FILES = {
  'envs/dev/main.tf': renderClusterRoot('1.44.0'),
  'envs/prod/main.tf': renderClusterRoot('1.44.0'),
  'dev=1.json': '{"version": 4, "resources": []}',
  'prod.json': '{"version": 4, "resources": []}',
}

test('--root-state gives a state to that root alone', async () => {
  const cwd = createTemporaryDirectory(FILES)
  const { stdout } = await runCli(['inventory', '--root-state', './envs/dev/=dev=1.json', '--format', 'json'], { cwd })
  expect(JSON.parse(stdout).roots.map(({ environments }) => environments[0].stateFile)).toEqual(['dev=1.json', null])
})

test("the comment's command keeps the states of the roots that it names", async () => {
  const cwd = createTemporaryDirectory(FILES)
  await commitAllFiles(cwd)
  writeFiles(cwd, { 'envs/prod/main.tf': renderClusterRoot('2.20.0') })
  const stateFlags = ['--root-state', 'envs/dev=dev=1.json', '--root-state', 'envs/prod=prod.json']
  const { stdout } = await runCli(
    ['report', '--base', 'HEAD', '--trial', 'none', '--format', 'markdown', ...stateFlags],
    { cwd },
  )
  expect(stdout).toContain('patch --base HEAD --to 2.20.0 --root envs/prod --root-state envs/prod=prod.json\n')
})

test.each([
  ['prod.json', 'is not PATH=FILE'],
  ['envs/stage=prod.json', 'envs/stage, which is not a root'],
  ['envs/prod=missing.json', 'does not exist'],
])('--root-state %s is refused', async (value, expectedMessage) => {
  const { exitCode, stderr } = await runCli(['inventory', '--root-state', value], {
    cwd: createTemporaryDirectory(FILES),
  })
  expect(exitCode).toBe(2)
  expect(stderr).toContain(expectedMessage)
})
