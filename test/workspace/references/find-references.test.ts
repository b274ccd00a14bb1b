import { describe, expect, test } from 'vitest'
import { findAttributeReferences } from '../../../src/workspace/references/find-references.ts'
import type { AttributeReference } from '../../../src/workspace/references/model.ts'
import { loadFirstRoot, renderModuleCall } from '../fixtures.ts'

const RESOURCES = `
resource "azurerm_subnet" "one" {}
resource "azurerm_subnet" "many" { count = 2 }
resource "azurerm_subnet" "keyed" { for_each = var.names }
data "azurerm_subnet" "found" {}
resource "random_id" "other" {}
`

const describeReference = ({ resource, path, indexedSegments }: AttributeReference) =>
  `${resource.name}:${path.map((name, index) => (indexedSegments.includes(index) ? `${name}#` : name)).join('.')}`

async function loadReferences(text, otherFiles = {}) {
  const root = await loadFirstRoot({ 'main.tf': `${RESOURCES}${text}\n`, ...otherFiles })
  return findAttributeReferences(root)
}

const listReferenceLabels = async (text, otherFiles = {}) =>
  (await loadReferences(text, otherFiles)).map(describeReference).sort()

describe('an expression', () => {
  test.each([
    ['azurerm_subnet.one.a', ['one:a']],
    ['data.azurerm_subnet.found.a[0].b', ['found:a#.b']],
    ['azurerm_subnet.one.a.0.b.0', ['one:a#.b#']],
    ['azurerm_subnet.one["a"][*].b', ['one:a.b']],
    ['azurerm_subnet.one[*].a', ['one:a']],
    ['azurerm_subnet.many[1].a', ['many:a']],
    ['azurerm_subnet.many[*].a[0]', ['many:a#']],
    ['azurerm_subnet.many.*.a[0]', ['many:a']],
    ['azurerm_subnet.many.*.a.0', ['many:a#']],
    ['azurerm_subnet.many.*.a[0][0].b', ['many:a', 'many:a#.b']],
    ['azurerm_subnet.keyed["a"].b', ['keyed:b']],
    ['azurerm_subnet.keyed.a.b', ['keyed:b']],
    ['azurerm_subnet.keyed[azurerm_subnet.one.name].b', ['keyed:b', 'one:name']],
    ['"x${azurerm_subnet.one.a}%{ for s in azurerm_subnet.many }${s.b}%{ endfor }"', ['many:b', 'one:a']],
    ['lookup(azurerm_subnet.one, "a", null)', ['one:a']],
    ['lookup(azurerm_subnet.keyed, var.key).a', ['keyed:a']],
    ['one(azurerm_subnet.many).a', ['many:a']],
    ['values(azurerm_subnet.keyed)[*].a', ['keyed:a']],
    ['element(azurerm_subnet.one.a, 0).b', ['one:a', 'one:a#', 'one:a#.b']],
    ['zipmap(azurerm_subnet.one.a, azurerm_subnet.one.b)', ['one:a', 'one:b', 'one:b#']],
    ['tolist(azurerm_subnet.one.a)[0].b', ['one:a', 'one:a.b']],
    ['concat(azurerm_subnet.many, [azurerm_subnet.one])[0].a', ['many:a', 'one:a']],
    ['coalesce(azurerm_subnet.many...).a', ['many:a']],
    ['flatten([for s in azurerm_subnet.many : s.a])[0].b', ['many:a', 'many:a.b']],
    ['merge(azurerm_subnet.one, { extra = 1 }).extra', []],
    ['merge(azurerm_subnet.one, { extra = 1 }).a', ['one:a']],
    ['(var.on ? azurerm_subnet.one : null).a', ['one:a']],
    ['{ x = azurerm_subnet.one, y = var.y }.y.a', []],
    ['{ for k, s in azurerm_subnet.keyed : k => s }["x"].a', ['keyed:a']],
    ['[for azurerm_subnet in var.list : azurerm_subnet.one.a]', []],
    ['[azurerm_subnet.one, random_id.other.hex, azurerm_subnet.missing.a]', []],
  ])('%s', async (expression, expected) => {
    expect(await listReferenceLabels(`output "o" {\n value = ${expression}\n}`)).toEqual(expected)
  })
})

test('every kind of block is searched, except arguments that list addresses', async () => {
  const text = `
provider "helm" { host = azurerm_subnet.one.provider }
check "c" {
  assert { condition = azurerm_subnet.one.check }
}
resource "azurerm_route" "route" {
  for_each   = azurerm_subnet.keyed
  name       = each.value.each
  depends_on = [azurerm_subnet.one.depends]
  dynamic "rule" {
    for_each = azurerm_subnet.many
    iterator = it
    content { name = it.value.iterator }
  }
  provisioner "local-exec" { command = self.own }
  lifecycle {
    ignore_changes       = [azurerm_subnet.one.ignored]
    replace_triggered_by = [azurerm_subnet.one.trigger]
  }
}
moved {
  from = azurerm_subnet.one.moved
  to   = azurerm_subnet.two
}`
  expect(await listReferenceLabels(text)).toEqual([
    'keyed:each',
    'many:iterator',
    'one:check',
    'one:provider',
    'one:trigger',
    'route:own',
  ])
})

test('whole resources are traced into and out of modules that depend on each other', async () => {
  const references = await loadReferences(
    renderModuleCall('a', './m', 'given = azurerm_subnet.one') +
      renderModuleCall('b', './m', 'count = 1\ngiven = module.a.same') +
      'output "o" { value = module.b[0].own.outside }',
    {
      'm/main.tf': `variable "given" {}
resource "azurerm_route" "inner" { name = var.given.inside }
output "same" { value = var.given }
output "own" { value = azurerm_route.inner }`,
    },
  )
  expect(references.map((reference) => `${reference.node.address} ${describeReference(reference)}`).sort()).toEqual([
    ' one:inside',
    ' one:inside',
    'module.b inner:outside',
  ])
})

test('an object type reads the attributes that it requires', async () => {
  const variable = 'variable "given" { type = list(object({ a = string, b = optional(string) })) }'
  expect(
    await listReferenceLabels(renderModuleCall('m', './m', 'given = azurerm_subnet.many'), { 'm/main.tf': variable }),
  ).toEqual(['many:a'])
})

test('tracing a cycle of locals terminates', async () => {
  expect(await listReferenceLabels('locals {\n a = [local.b, azurerm_subnet.one]\n b = local.a[0].x\n}')).toEqual([])
})

test('locals that multiply references exponentially are rejected', async () => {
  const levels = Array.from(
    { length: 40 },
    (_, index) => `l${index + 1} = var.on ? local.l${index}.a : local.l${index}.b`,
  )
  await expect(loadReferences(`locals {\nl0 = azurerm_subnet.one\n${levels.join('\n')}\n}`)).rejects.toThrow(
    /more than/,
  )
})
