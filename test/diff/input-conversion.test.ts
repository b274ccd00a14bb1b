import { expect, test } from 'vitest'
import { assessCommittedChange } from '../support/assess-change.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { PROVIDER_BLOCK } from '../support/upgrades.ts'

const renderAddress = (name, extraArguments = '') =>
  `resource "azurerm_public_ip" "a" {\nname = ${name}\nlocation = "northeurope"\nresource_group_name = "r"\nallocation_method = "Static"\n${extraArguments}\n}\n`
const renderVariable = (body) => `variable "input" {\n${body}\n}\n`
const renderFallback = (name) => `nullable = false\ndefault = "${name}"`
const renderObjectType = (attributes) => `type = object({ ${attributes} })`
const renderMapType = (attributes) => `type = map(object({ ${attributes} }))`
const NAME = renderAddress('var.input')
const ATTRIBUTE = renderAddress('var.input.name')
const EACH = renderAddress('each.value.name', 'for_each = var.input')
const FILTERED = renderAddress('each.key', 'for_each = { for key, item in var.input : key => item if item.enabled }')
const LOOKUP = renderAddress('lookup(var.input, "name", "a")')
const REVIEW = 'needs-review unjudged-change'

const CASES = [
  ['a changed default for null', NAME, renderFallback('a'), renderFallback('b'), REVIEW],
  ['a default that now replaces null', NAME, 'default = "a"', renderFallback('a'), REVIEW],
  ['a changed default that null does not select', NAME, 'default = "a"', 'default = "b"', 'safe'],
  ['an added primitive type', NAME, '', 'type = string', 'safe'],
  ['a string that becomes a number', NAME, 'type = string', 'type = number', REVIEW],
  ...[
    ['a changed optional default', 'name = optional(string, "a")', 'name = optional(string, "b")', REVIEW],
    [
      'another changed default',
      'name = string, b = optional(number, 1)',
      'name = string, b = optional(number, 2)',
      'safe',
    ],
    ['a new attribute', 'name = string', 'name = string, b = optional(number, 2)', 'safe'],
  ].flatMap(([name, before, after, summary]) => [
    [`${name} in an object`, ATTRIBUTE, renderObjectType(before), renderObjectType(after), summary],
    [`${name} in a for_each map`, EACH, renderMapType(before), renderMapType(after), summary],
  ]),
  [
    'a changed default in a filter',
    FILTERED,
    renderMapType('enabled = optional(bool, true)'),
    renderMapType('enabled = optional(bool, false)'),
    REVIEW,
  ],
  [
    'a new attribute that lookup reads',
    LOOKUP,
    renderObjectType('b = string'),
    renderObjectType('b = string, name = optional(string, "c")'),
    REVIEW,
  ],
]

const assessModuleChange = (before, after, argument = 'var.given') =>
  assessCommittedChange(
    {
      'main.tf': `${renderVersionPin('4.74.0')}${PROVIDER_BLOCK}variable "given" {}\nmodule "a" {\nsource = "./modules/a"\ninput = ${argument}\n}\n`,
      'modules/a/main.tf': before,
    },
    { 'modules/a/main.tf': after },
  )

test.each(CASES)('judges %s, for an unknown input', async (_name, resource, before, after, expectedSummary) => {
  const { summary } = await assessModuleChange(renderVariable(before) + resource, renderVariable(after) + resource)
  expect(summary).toBe(expectedSummary)
})

test('ignores a default for null if the unknown input cannot be null', async () => {
  const [before, after] = ['a', 'b'].map((name) => renderVariable(renderFallback(name)) + NAME)
  expect((await assessModuleChange(before, after, '"${var.given}-ip"')).summary).toBe('safe')
})

test('accepts a new attribute that only new code reads', async () => {
  const { summary } = await assessModuleChange(
    renderVariable(renderMapType('enabled = bool')) + FILTERED,
    renderVariable(renderMapType('enabled = bool, team = optional(string, "a")')) +
      FILTERED.replace('location', 'tags = { team = each.value.team }\nlocation'),
  )
  expect(summary).toBe('safe')
})

test('judges a changed optional default of a root variable that has no value', async () => {
  const [before, after] = ['a', 'b'].map((name) => ({
    'main.tf':
      renderVersionPin('4.74.0') +
      PROVIDER_BLOCK +
      renderVariable(renderObjectType(`name = optional(string, "${name}")`)) +
      ATTRIBUTE,
  }))
  expect((await assessCommittedChange(before, after)).summary).toBe(REVIEW)
})
