import { expect, test } from 'vitest'
import { Unknown } from '../../../../src/hcl/evaluator/value.ts'
import { assessCommittedChange } from '../../../support/assess-change.ts'
import { renderVersionPin } from '../../../support/clusters.ts'
import { PROVIDER_BLOCK, renderClusterBlock, upgradeFiles } from '../../../support/upgrades.ts'
import { createResourceGroupState, evaluateInRoot, loadTestWorkspace } from '../../fixtures.ts'

const ROOT = `${PROVIDER_BLOCK}resource "azurerm_resource_group" "main" { name = var.tier }
variable "tier" { default = "-" }
variable "zone" { default = "-" }
variable "admin_password" { default = "" }
`
const WORKFLOW = '.github/workflows/deploy.yml'
const renderWorkflow = (command, job = '') =>
  `jobs:\n  deploy:\n${job}    steps:\n      - working-directory: infra\n        run: ${command}\n`

async function summarizeEnvironments(files, options = {}) {
  const [root] = (await loadTestWorkspace({ '.git/HEAD': '', 'infra/main.tf': ROOT, ...files }, options)).roots
  const formatValue = (value) => (value instanceof Unknown ? '?' : value)
  return Object.fromEntries(
    root.environments.map((environment) => [
      environment.name,
      evaluateInRoot(root, '[var.tier, var.zone]', { environment }).map(formatValue).join(''),
    ]),
  )
}

const LAYER_FILES = {
  'infra/a/one.tfvars': 'tier = "1"',
  'infra/a/two.tfvars': 'tier = "2"',
  'infra/b.tfvars': 'zone = "b"',
}

test.each([
  ['a literal', { [WORKFLOW]: renderWorkflow('terraform apply -var tier=a -var="zone=1.30"') }, { default: 'a1.30' }],
  [
    'a computed value',
    { [WORKFLOW]: renderWorkflow('terraform plan -var "tier=${{ vars.TIER }}"') },
    { default: '?-' },
  ],
  [
    'TF_VAR below a variable file',
    {
      [WORKFLOW]: renderWorkflow('tofu apply', '    env: { TF_VAR_tier: a, TF_VAR_zone: b }\n'),
      'infra/terraform.tfvars': 'zone = "f"',
    },
    { default: 'af' },
  ],
  [
    'a matrix',
    {
      [WORKFLOW]: renderWorkflow(
        'terraform apply -var tier=${{ matrix.tier }}',
        '    strategy:\n      matrix: { tier: [a, b] }\n',
      ),
    },
    { 'default (deploy.yml)': 'a-', 'default (deploy.yml) (2)': 'b-' },
  ],
  [
    'another command without values',
    { [WORKFLOW]: renderWorkflow('terraform apply -var tier=a; terraform apply -auto-approve') },
    { default: '--', 'default (deploy.yml)': 'a-' },
  ],
  [
    'a saved plan',
    { [WORKFLOW]: renderWorkflow('terraform plan -var tier=a -out p && terraform apply p') },
    { default: 'a-' },
  ],
  [
    'destroy and a comment',
    { [WORKFLOW]: renderWorkflow('"terraform destroy -var tier=a # terraform apply -var tier=b"') },
    { default: '--' },
  ],
  [
    'another root',
    { [WORKFLOW]: renderWorkflow('terraform -chdir=../other apply -var tier=a'), 'other/main.tf': ROOT },
    { default: '--' },
  ],
  [
    'an Azure Pipelines task',
    {
      'azure-pipelines.yml': `variables:\n- { name: tier, value: a }\nsteps:\n- task: TerraformTaskV4@4\n  inputs:\n    command: apply\n    workingDirectory: $(System.DefaultWorkingDirectory)/infra\n    commandOptions: -var="tier=$(tier)" -var zone=$(other)\n`,
    },
    { default: 'a?' },
  ],
  [
    'a GitLab template',
    {
      '.gitlab-ci.yml': `.apply:\n  before_script: [cd infra]\n  script:\n    - terraform apply -var "tier=$TIER"\nprod:\n  extends: .apply\n  variables: { TIER: a, TF_VAR_zone: b }\n`,
    },
    { default: 'ab' },
  ],
  [
    'a Makefile',
    {
      'infra/Makefile':
        'TIER := a\nZONE ?= b\nARGS = -var="tier=$(TIER)" \\\n  -var zone=$(ZONE)\napply:\n\t@terraform apply $(ARGS)\n',
    },
    { default: '--', 'default (Makefile)': 'a?' },
  ],
  [
    'a shell script with CRLF',
    {
      'scripts/deploy.sh':
        '\uFEFFcd "$(dirname "$0")/../infra"\r\nexport TF_VAR_zone=b\r\nterraform apply \\\r\n  -var \'tier=a\'\r\n',
    },
    { default: '--', 'default (deploy.sh)': 'ab' },
  ],
  [
    'a conditional assignment',
    { 'deploy.sh': 'T=a\nif [ -n "$1" ]; then\n  T=b\nfi\nterraform apply -var tier=$T\n' },
    { default: '--', 'default (deploy.sh)': '?-' },
  ],
  [
    'PowerShell',
    { 'deploy.ps1': '$env:TF_VAR_tier = "a"\nterraform apply `\n -var "zone=b"\n' },
    { default: '--', 'default (deploy.ps1)': 'ab' },
  ],
  ['a variable that the root lacks', { 'deploy.sh': 'terraform apply -var tier=a -var other=b' }, { default: '--' }],
  ...['\r', '\r\n'].map((lineEnding) => [
    `a workflow with ${JSON.stringify(lineEnding)} line endings`,
    { [WORKFLOW]: renderWorkflow('terraform apply -var tier=a').replaceAll('\n', lineEnding) },
    { default: 'a-' },
  ]),
  ['invalid YAML', { [WORKFLOW]: '{ terraform apply -var tier=a' }, { default: '--' }],
  [
    'several variable files',
    {
      ...LAYER_FILES,
      [WORKFLOW]: renderWorkflow('terraform apply -var-file=a/${{ inputs.name }}.tfvars -var-file b.tfvars'),
    },
    { 'one/b': '1b', 'two/b': '2b' },
  ],
  [
    'a value that also selects the file',
    {
      'infra/env/dev.tfvars': 'tier = "d"',
      [WORKFLOW]: renderWorkflow('terraform apply -var-file=env/$E.tfvars -var zone=$E'),
    },
    { dev: 'ddev' },
  ],
])('reads the values of %s', async (_name, files, expectedValues) => {
  expect(await summarizeEnvironments(files)).toEqual(expectedValues)
})

test('gives --var precedence over a script', async () => {
  const files = { [WORKFLOW]: renderWorkflow('terraform apply -var tier=a -var zone=b') }
  expect(await summarizeEnvironments(files, { variables: [{ assignment: 'tier=c' }] })).toEqual({ default: 'cb' })
})

test('keeps only the values that the state confirms', async () => {
  const files = { 'deploy.sh': 'terraform apply -var tier=a', 'infra/terraform.tfstate': createResourceGroupState('a') }
  expect(await summarizeEnvironments(files)).toEqual({ 'default (deploy.sh)': 'a-' })
})

const CLUSTER = `variable "type" { default = "VirtualMachineScaleSets" }\nvariable "admin_password" { default = "" }\n${renderClusterBlock('tags = { a = var.admin_password }', { pool: 'type = var.type' })}`

test('judges the value of a pipeline, and reports no secret', async () => {
  const workflow =
    'jobs:\n  a:\n    steps:\n      - run: terraform apply -var type=AvailabilitySet -var admin_password=canary-1\n'
  const { verdict, report } = await upgradeFiles({ 'main.tf': CLUSTER, [WORKFLOW]: workflow }, '3.117.0', '4.74.0')
  expect(verdict).toBe('unsafe')
  expect(JSON.stringify(report)).not.toContain('canary-1')
})

test('the gate finds a replacement that only the pipeline causes', async () => {
  const main = `${renderVersionPin('4.74.0')}${PROVIDER_BLOCK}variable "name" { default = "a" }\n${renderClusterBlock('', { name: 'var.name' })}`
  const { summary } = await assessCommittedChange(
    { 'infra/main.tf': main, [WORKFLOW]: renderWorkflow('terraform apply -var name=b') },
    { [WORKFLOW]: renderWorkflow('terraform apply -var name=c') },
  )
  expect(summary).toBe('unsafe resource-replaced')
})

test.for([
  ['changes a value that names the environment', '-var location=a', '-var location=b', 'needs-review unjudged-change'],
  ['stops passing a value', '-var location=a', '', 'needs-review unjudged-change'],
  ['starts passing a value', '', '-var location=a', 'unsafe resource-replaced'],
  ['adds a deployment with another value', '', '\nterraform apply -var location=a', 'safe'],
  ['starts passing a harmless value', '', '-var owner=a', 'safe'],
])('the gate judges a shell script that %s', async ([_name, oldFlags, newFlags, expectedSummary]) => {
  const variables = 'variable "location" { default = "westeurope" }\nvariable "owner" { default = "" }\n'
  const cluster = renderClusterBlock('tags = { owner = var.owner }', { name: 'var.location' })
  const { summary } = await assessCommittedChange(
    {
      'infra/main.tf': renderVersionPin('4.74.0') + PROVIDER_BLOCK + variables + cluster,
      'deploy.sh': `cd infra\nterraform apply ${oldFlags}\n`,
    },
    { 'deploy.sh': `cd infra\nterraform apply ${newFlags}\n` },
  )
  expect(summary).toBe(expectedSummary)
})
