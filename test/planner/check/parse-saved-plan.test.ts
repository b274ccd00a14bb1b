import { expect, test } from 'vitest'
import { checkPlan, CLUSTER, createPlan, createResourceChange } from './support.ts'

const PLAN = createPlan([createResourceChange(`${CLUSTER}["café\u2028"]`, ['delete'], { name: 'canary' }, null)])
const TEXT = JSON.stringify(PLAN)

test.each([
  ['indented JSON with CRLF', JSON.stringify(PLAN, null, 2).replaceAll('\n', '\r\n')],
  ['UTF-8 with a byte order mark', `\uFEFF${TEXT}`],
  ['the UTF-16 of PowerShell', Buffer.from(`\uFEFF${TEXT}\r\n`, 'utf16le')],
  [
    'the output of the setup-terraform wrapper',
    `[command]/tmp/terraform-bin show -json plan.bin\n${TEXT}\n::debug::stdout: ${TEXT}%0A\n::debug::exitcode: 0\n`,
  ],
])('reads %s', async (_, content) => {
  const { findings } = await checkPlan(content)
  expect(findings).toMatchObject([{ id: 'resource-deleted', addresses: [`${CLUSTER}["café\u2028"]`] }])
})

test.each([
  ['an empty file', '', 'empty'],
  ['truncated JSON', TEXT.slice(0, -20), 'truncated'],
  ['a truncated binary plan', 'PK\u0003\u0004canary', 'truncated'],
  ['a later format', TEXT.replace('1.2', '2.0'), 'format 2.0'],
  ['a missing format', JSON.stringify({ resource_changes: [] }), 'no format_version'],
  ['two plans', `${JSON.stringify(createPlan([]))}\n${TEXT}\n`, 'holds 2 plans'],
  ['a plan and a truncated one', `${JSON.stringify(createPlan([]))}\n${TEXT.slice(0, 40)}`, 'holds 2 plans'],
  ['the log of plan -json', '{"@level":"info"}\n{"@level":"info"}\n', 'log of `terraform plan -json`'],
  ['the text of a plan', 'Terraform will perform the following actions: canary', 'neither a binary plan nor its JSON'],
  ['a state file', '{"version": 4, "lineage": "canary"}', 'a state, not a plan'],
  ['shown state', '{"format_version": "1.0", "values": {}}', 'a state, not a plan'],
  ['other JSON', '["canary"]', 'not a plan'],
  ['a change without actions', TEXT.replace('["delete"]', '[]'), 'damaged'],
  ['an update without values', TEXT.replace('delete', 'update'), 'damaged'],
  ['a damaged configuration', JSON.stringify({ ...PLAN, configuration: { root_module: { resources: 1 } } }), 'damaged'],
  [
    'a damaged state',
    JSON.stringify({ ...PLAN, prior_state: { values: { root_module: { resources: [null] } } } }),
    'damaged',
  ],
])('refuses %s, without quoting it', async (_, content, cause) => {
  const error = await checkPlan(content).catch((thrown) => thrown)
  expect(error.message).toContain(cause)
  expect(error.nextStep).toMatch(/\.$/)
  expect(error.message).not.toContain('canary')
})
