import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { renderClusterRoot } from '../../support/clusters.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'

const FILES = {
  'infra/main.tf': renderClusterRoot('2.20.0'),
  'infra/data.tf': 'locals {\n  tags = jsondecode(file("${path.module}/tags.json"))\n}\n',
  'infra/tags.json': '{}',
  'infra/.terraform-version': '1.15.5\n',
  'unread/main.tf': '# not read\n',
  'values.txt': '# no values\n',
  'team.yaml': 'formatVersion: 1\nentries: []\n',
  'prod.json': '{"version": 4, "terraform_version": "1.15.5"}',
}
const REPORT_ARGS = ['report', 'infra', '--trial', 'none', '--var-file', 'values.txt', '--matrix', 'team.yaml']

function createFixture() {
  const cwd = createTemporaryDirectory({
    ...FILES,
    symlink: { link: 'unread/main.tf' },
    dangling: { link: 'infra/new.tf' },
  })
  fs.linkSync(join(cwd, 'infra/main.tf'), join(cwd, 'input-link'))
  fs.linkSync(join(cwd, 'unread/main.tf'), join(cwd, 'unread-link'))
  return cwd
}

function expectUnchanged(cwd) {
  for (const [name, text] of Object.entries(FILES)) expect(fs.readFileSync(join(cwd, name), 'utf8')).toBe(text)
}

test.each([
  'values.txt',
  'team.yaml',
  'input-link',
  'symlink',
  'dangling',
  'prod.json',
  'aks-upgrade.yaml',
  'infra',
  'infra/tags.json',
  'infra/.terraform-version',
  'infra/.terraform/environment',
])('--output %s is refused', async (file) => {
  const cwd = createFixture()
  expect(await runCli([...REPORT_ARGS, '--output', file], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`--output ${file} `),
  })
  expectUnchanged(cwd)
})

test('--output replaces a hard link to an unread file, and an earlier report, but not an input of merge', async () => {
  const cwd = createFixture()
  const outputArgs = ['--format', 'json', '--output', 'unread-link']
  for (let run = 0; run < 2; run++) expect((await runCli([...REPORT_ARGS, ...outputArgs], { cwd })).stderr).toBe('')
  expectUnchanged(cwd)
  expect((await runCli(['merge', 'unread-link', ...outputArgs], { cwd })).stderr).toContain('is an input of this run')
})
