import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { TEAM_MATRIX, writeTeamMatrixFile } from '../matrix/team-file.ts'
import { runCli } from '../support/cli.ts'

const runJsonCommand = async (args, options) =>
  JSON.parse((await runCli([...args, '--format', 'json'], options)).stdout)
const listEntryIds = async (...args) => (await runJsonCommand(['matrix', 'list', ...args])).entries.map(({ id }) => id)

describe('explain', () => {
  test('gives the cause, range, first good release, workaround and sources', async () => {
    const { stdout, exitCode } = await runCli(['explain', 'invalid-load-balancer-profile-on-update'])
    expect(exitCode).toBe(0)
    expect(stdout).toMatch(/Cause .+Affects +2\.6\.0 to 2\.9\.0.+First good +2\.10\.0.+Workaround .+Sources +https:/s)
  })

  test('reads a piped log and prints none of it', async () => {
    const input = Buffer.from('\ufeffsecret = canary\r\nCode="InvalidLoadBalancerProfile"', 'utf16le')
    const result = await runJsonCommand(['explain', '-'], { input })
    expect(result.matches).toMatchObject([
      {
        id: 'invalid-load-balancer-profile-on-update',
        confidence: 'likely',
        affected: [{ first: '2.6.0', last: '2.9.0', firstGood: '2.10.0' }],
      },
    ])
    expect(JSON.stringify(result)).not.toContain('canary')
  })

  test('merges the ranges of variants', async () => {
    const { matches } = await runJsonCommand(['explain', 'node-pool-taints-replace-pool'])
    expect(matches[0].affected).toEqual([
      { subjects: ['azurerm_kubernetes_cluster_node_pool'], first: '2.14.0', last: '3.89.0', firstGood: '3.90.0' },
      { subjects: ['azurerm_kubernetes_cluster'], first: '2.14.0', last: '2.34.0', firstGood: '2.35.0' },
    ])
  })

  test('says when no match is likely', async () => {
    const { stdout } = await runCli(['explain', 'panic:', 'interface', 'conversion'])
    expect(stdout).toMatch(/^No sure match.+terraform\s+version.+Also possible/s)
  })

  test("finds a team's entry, and escapes its control characters", async () => {
    const file = writeTeamMatrixFile(`${TEAM_MATRIX}    detail: "\\e[2Jcleared"\n`)
    const text = 'Denied by policy TeamGuard7 in the platform subscription'
    expect((await runCli(['explain', '--matrix', file, text])).stdout).toMatch(/team-fault.+\\u001b\[2Jcleared/s)
  })

  test('exits 1 with no match, and 2 with no text', async () => {
    expect(await runCli(['explain', 'all is well'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('No entry'),
    })
    expect(await runCli(['explain', '-'], { input: '\n' })).toMatchObject({ exitCode: 2, stdout: '' })
  })
})

describe('matrix list', () => {
  test('filters by release and resource', async () => {
    const ids = await listEntryIds('--version', '4.0.0', '--resource', 'kubernetes_cluster_node_pool')
    expect(ids).toEqual(expect.arrayContaining(['node-pool-create-panics', '4.0.0/node_pool/enable_auto_scaling']))
    expect(ids).not.toContain('default-pool-host-encryption-and-public-ip-swapped')
    expect(await listEntryIds('--version', '> 4.0.0', '--kind', 'fault')).not.toContain('node-pool-create-panics')
  })

  test('adds schema changes on request', async () => {
    const id = 'schema/removed/azurerm_mariadb_server'
    expect(await listEntryIds('--resource', 'azurerm_mariadb_server')).not.toContain(id)
    expect(await listEntryIds('--resource', 'azurerm_mariadb_server', '--schema')).toContain(id)
  })

  test.each([
    ['--version', '9.0.0'],
    ['--resource', 'azurerm_kubernetes_clustre'],
  ])('rejects %s %s instead of listing nothing', async (flag, value) => {
    expect(await runCli(['matrix', 'list', flag, value])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(value),
    })
  })
})

describe('matrix check', () => {
  test('accepts a valid file', async () => {
    const { stdout, exitCode } = await runCli(['matrix', 'check', writeTeamMatrixFile(TEAM_MATRIX)])
    expect([exitCode, stdout.trim()]).toEqual([0, 'Valid. Entries: 1, waivers: 0, warnings: 0.'])
  })

  test('accepts the examples in docs/matrix-format.md', async () => {
    const outputs = []
    for (const [, example] of readFileSync('docs/matrix-format.md', 'utf8').matchAll(/```yaml\n(.*?)```/gs))
      outputs.push((await runCli(['matrix', 'check', writeTeamMatrixFile(example)])).stdout.trim())
    expect(outputs).toEqual([
      'Valid. Entries: 0, waivers: 2, warnings: 0.',
      'Valid. Entries: 1, waivers: 0, warnings: 0.',
    ])
  })

  test('lists every problem with its file and line', async () => {
    const file = writeTeamMatrixFile(`${TEAM_MATRIX}    fixed: 4.20\n    wen: true\n`)
    const { stdout, exitCode } = await runCli(['matrix', 'check', file])
    expect(exitCode).toBe(1)
    expect(stdout.trim().split('\n')).toEqual([
      `${file}:12: error: "fixed": must be a release with three parts, such as 4.10.0`,
      `${file}:13: error: unknown key "wen"`,
    ])
  })
})
