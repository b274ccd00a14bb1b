import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { EXECUTABLE, runCli } from '../support/cli.ts'
import { renderClusterRoot } from '../support/clusters.ts'
import { createTemporaryDirectory } from '../support/directories.ts'

const manifest = fs.readFileSync('oclif.manifest.json', 'utf8')
const commands = Object.values(JSON.parse(manifest).commands).filter(({ id }) => !id.startsWith('autocomplete'))

test('the manifest is current (npm run manifest)', async () => {
  const generatedFile = path.join(createTemporaryDirectory(), 'manifest.json')
  await execa(process.execPath, ['scripts/manifest.ts', generatedFile])
  expect(fs.readFileSync(generatedFile, 'utf8')).toBe(manifest)
})

test.each(commands)('$id has help with examples, and the manual has each of its flags', async ({ id, flags }) => {
  const { stdout, exitCode } = await runCli([...id.split(':'), '--help'])
  expect(exitCode).toBe(0)
  expect(stdout).toMatch(new RegExp(`EXAMPLES.*aks-upgrade ${id.replace(':', ' ')}`, 's'))
  const manual = fs.readFileSync('docs/commands.md', 'utf8')
  expect(Object.keys(flags).filter((name) => !new RegExp(`--${name}[ \`]`).test(manual))).toEqual([])
})

test.each([
  ['frobnicate', 'command frobnicate not found'],
  ['report --format yaml', 'one of: text, json'],
  ['report --format json --format sarif', 'json and sarif would be mixed'],
  ['report --format json --output a --format sarif --output ./a', 'the same file'],
  ['report --shard 3/2', 'Error: --shard: 3/2 is not a shard.\nNext'],
  ['report --base main --stepwise', 'Error: --stepwise cannot also be provided'],
  ['report --trial none --output main.tf/report.txt', 'main.tf'],
  ['report missing', 'missing'],
  ['report -var=password=hush', 'Nonexistent flag: -var=…'],
  ['merge', 'nothing to merge'],
])('%s names the cause and the next step, and exits 2', async (commandLine, cause) => {
  const { stdout, stderr, exitCode } = await runCli(commandLine.split(' '), {
    cwd: createTemporaryDirectory({ 'main.tf': renderClusterRoot('2.5.0') }),
  })
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 2 })
  expect(stderr).toContain(cause)
  expect(stderr).toMatch(/^Error: .*\nNext: /s)
  expect(stderr).not.toMatch(/hush|a bug/)
})

test('a closed standard output pipe is not an error', async () => {
  const subprocess = execa(process.execPath, [EXECUTABLE, 'matrix', 'list', '--format', 'json'], {
    reject: false,
    buffer: { stdout: false },
  })
  subprocess.stdout.once('data', () => subprocess.stdout.destroy())
  expect(await subprocess).toMatchObject({ exitCode: 0, stderr: '' })
})

test('inventory lists pins and clusters with their source locations', async () => {
  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('~> 2.5') })
  const { stdout } = await runCli(['inventory'], { cwd })
  expect(stdout).toMatch(
    /pinned to ~> 2\.5 {2}main\.tf:5.*azurerm_kubernetes_cluster\.shop {2}main\.tf:18.*node_count = 3/s,
  )
  const json = JSON.parse((await runCli(['inventory', '--format', 'json'], { cwd })).stdout)
  expect(json.roots[0].pins).toEqual([{ file: 'main.tf', line: 5, constraint: '~> 2.5' }])
})

test('plan prints the text report when there is no terminal', async () => {
  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') })
  expect(await runCli(['plan', '--trial', 'none'], { cwd })).toEqual(
    await runCli(['report', '--trial', 'none'], { cwd }),
  )
})

test('bash completes commands and flags', async () => {
  const env = { AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory() }
  await runCli(['autocomplete', 'bash'], { env })
  const { stdout: setup } = await runCli(['autocomplete', 'script', 'bash'], { env })
  const getCompletions = async (...words: string[]) => {
    const script = 'COMP_WORDS=(aks-upgrade "$@"); COMP_CWORD=$#; _aks-upgrade_autocomplete; echo "${COMPREPLY[@]}"'
    return (await execa('bash', ['-c', `${setup}\n${script}`, 'bash', ...words])).stdout
  }
  expect(await getCompletions('rep')).toBe('report')
  expect(await getCompletions('matrix', 'l')).toBe('list')
  expect(await getCompletions('report', '--fail')).toBe('--fail-on')
})
