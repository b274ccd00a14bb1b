import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test, vi } from 'vitest'
import { UserError } from '../../../src/errors.ts'
import { EXECUTABLE, runCli } from '../../support/cli.ts'
import { createTemporaryDirectory, stubTemporaryDirectory } from '../../support/directories.ts'
import { createTrialFixture, matchMissingPlanGap, renderCluster } from '../support.ts'
import { createWrapper, expectProcessesExited } from '../wrapper.ts'

const FILES = { 'main.tf': renderCluster() }

const createHangingWrapper = () => createWrapper('sleep 600 & echo $! >> PIDS; wait')

test('a command that times out is killed with its children, and the result is not cached', async () => {
  const { executable, readPids } = createHangingWrapper()
  const firstFixture = await createTrialFixture(FILES)
  await firstFixture.runner.findFirstInstallable(await firstFixture.loadRoot(), ['2.20.0'])
  const { run, runner, cacheDirectory } = await createTrialFixture(FILES, {
    executable,
    timeoutSeconds: 3,
    cacheDirectory: firstFixture.cacheDirectory,
  })
  const temporaryDirectory = stubTemporaryDirectory()
  await expect(run('2.20.0', '2.20.0')).rejects.toThrow('plan` was stopped after 3 seconds')
  await expectProcessesExited(readPids())
  await runner.close()
  expect(fs.readdirSync(temporaryDirectory)).toEqual([])
  expect(fs.readdirSync(cacheDirectory)).toEqual(['providers'])
})

test('aborting stops a trial, whose directory only its owner could read', async () => {
  const { executable, readPids } = createHangingWrapper()
  const controller = new AbortController()
  const { run, runner } = await createTrialFixture(FILES, { executable, signal: controller.signal })
  const temporaryDirectory = stubTemporaryDirectory()
  const trial = run('2.20.0', '2.20.0')
  await vi.waitFor(() => expect(readPids()).toHaveLength(1), 120_000)
  expect(
    fs.readdirSync(temporaryDirectory).map((name) => fs.statSync(path.join(temporaryDirectory, name)).mode & 0o777),
  ).toEqual([0o700])
  controller.abort()
  await expect(trial).rejects.toThrow(/abort/)
  await runner.close()
  await expectProcessesExited(readPids())
  expect(fs.readdirSync(temporaryDirectory)).toEqual([])
})

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s leaves no process and no directory', async (signal) => {
  const { executable, readPids } = createHangingWrapper()
  const { directory, cacheDirectory } = await createTrialFixture(FILES)
  const temporaryDirectory = stubTemporaryDirectory()
  const args = ['report', directory, '--from', '1.44.0', '--to', '2.20.0', '--terraform', executable]
  const cli = execa(process.execPath, [EXECUTABLE, ...args], {
    env: { AKS_UPGRADE_CACHE_DIR: cacheDirectory },
    reject: false,
  })
  await vi.waitFor(() => expect(readPids()).toHaveLength(1), 120_000)
  cli.kill(signal)
  await cli
  await expectProcessesExited(readPids())
  expect(fs.readdirSync(temporaryDirectory).filter((name) => name.startsWith('aks-upgrade'))).toEqual([])
})

test('two concurrent runs share one cache, and a third is a cache hit that runs no plan', async () => {
  const { executable, readCommands } = createWrapper()
  const cacheDirectory = createTemporaryDirectory()
  const stages = []
  const createFixture = (files = FILES) =>
    createTrialFixture(files, { executable, cacheDirectory, onProgress: ({ stage }) => stages.push(stage) })
  const fixtures = [await createFixture(), await createFixture()]
  const results = await Promise.all(fixtures.map(({ run }) => run('1.44.0', '2.20.0')))
  expect(results[0]).toMatchObject({ outcome: 'passed', evidence: 'offline-plan', isCached: false })
  expect(results[1]).toEqual(results[0])
  expect([...new Set(stages)]).toEqual(['waiting', 'init', 'plan', 'done'])

  const commandCount = readCommands().length
  expect(await (await createFixture()).run('1.44.0', '2.20.0')).toEqual({ ...results[0], isCached: true })
  expect(readCommands().slice(commandCount)).toEqual(['version'])

  const changedResult = await (
    await createFixture({ 'main.tf': renderCluster({ name: '"other"' }) })
  ).run('1.44.0', '2.20.0')
  expect(changedResult.isCached).toBe(false)
  expect(readCommands().slice(commandCount)).not.toContain('init')
  expect(readCommands()).not.toContain('apply')
})

test('an executable that is missing, or is not Terraform, is an error', async () => {
  await expect(createTrialFixture(FILES, { executable: 'no-such-terraform' })).rejects.toThrow(UserError)
  const { run } = await createTrialFixture(FILES, { executable: 'true' })
  await expect(run('1.44.0', '2.20.0')).rejects.toThrow(/printed no Terraform or OpenTofu version/)
})

test.each([[[]], [['--to', '2.20.0']]])(
  'a Terraform that times out is an error with a next step: %j',
  async (flags) => {
    const executable = path.join(createTemporaryDirectory({ terraform: '#!/bin/sh\nexec sleep 600\n' }), 'terraform')
    fs.chmodSync(executable, 0o755)
    const args = ['report', '--from', '1.44.0', '--terraform', executable, '--timeout', '1', ...flags]
    const { exitCode, stdout, stderr } = await runCli(args, { cwd: createTemporaryDirectory(FILES) })
    expect([exitCode, stdout]).toEqual([2, ''])
    expect(stderr).toMatch(/Error: `terraform \w+` was stopped after 1 seconds.\nNext: Allow longer with --timeout/)
  },
)

test('a full disk while the target plans is a gap, and is not cached', async () => {
  const message = 'Error: Failed to write plan file: no space left on device'
  const { executable } = createWrapper(`grep -q 2.20.0 .terraform.lock.hcl && echo "${message}" >&2 && exit 1`)
  const { run, cacheDirectory } = await createTrialFixture(FILES, { executable })
  expect(await run('1.44.0', '2.20.0')).toMatchObject({
    outcome: 'inconclusive',
    errors: [],
    gaps: [matchMissingPlanGap(/no space left/)],
  })
  expect(fs.readdirSync(cacheDirectory)).toEqual(['providers'])
})

/** A shell command that sets `group` to the process group of the provider server, if the plan is attached to one. */
const READ_SERVER_GROUP = `group=$(echo "$TF_REATTACH_PROVIDERS" | sed -n 's/.*"Pid":\\([0-9]*\\).*/\\1/p')`

test('a plan whose provider server is killed runs again without one', async () => {
  const { executable, readPids } = createWrapper(
    `${READ_SERVER_GROUP}; if [ -n "$group" ]; then echo $group >> PIDS; pkill -9 -P $group; fi`,
  )
  const { run } = await createTrialFixture(FILES, { executable })
  expect(await run('1.44.0', '2.20.0')).toMatchObject({ outcome: 'passed', evidence: 'offline-plan' })
  expect(readPids()).toHaveLength(2)
})

test('the provider server does not outlive a SIGKILL', async () => {
  const { executable, readPids } = createWrapper(`${READ_SERVER_GROUP}; pgrep -P $group >> PIDS; kill -9 $PPID; exit`)
  const { directory, cacheDirectory } = await createTrialFixture(FILES)
  stubTemporaryDirectory()
  const args = ['report', directory, '--from', '1.44.0', '--to', '2.20.0', '--terraform', executable]
  const env = { AKS_UPGRADE_CACHE_DIR: cacheDirectory }
  expect((await execa(process.execPath, [EXECUTABLE, ...args], { env, reject: false })).signal).toBe('SIGKILL')
  await expectProcessesExited(readPids())
})
