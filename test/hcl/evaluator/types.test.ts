import { beforeEach, expect, it } from 'vitest'
import { evaluateExpression, withBindings } from '../../../src/hcl/evaluator/evaluate.ts'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { parseExpression } from '../../../src/hcl/parser/parse.ts'
import { getAttributeType } from '../../../src/matrix/schema/value-types.ts'
import { listResourceInstances } from '../../../src/workspace/instances/resource-instances.ts'
import { evaluateInRoot, loadFirstRoot } from '../../workspace/fixtures.ts'

const CONFIGURATION = `
variable "zones" {
  type    = list(string)
  default = []
}
variable "text" {
  type    = string
  default = null
}
variable "size" { type = number }
variable "untyped" {}
locals {
  none      = []
  ambiguous = true ? 1 : var.untyped
}
resource "azurerm_public_ip" "main" {
  zones                   = ["2", "1"]
  idle_timeout_in_minutes = "4"
  tags                    = { a = "b" }
}
`

let root
beforeEach(async () => {
  root = await loadFirstRoot({ 'main.tf': CONFIGURATION })
})

it.each([
  ['var.zones == local.none', false],
  ['contains([var.zones], local.none)', false],
  ['var.zones == compact([])', true],
  ['true ? 1 : var.text', '1'],
  ['(true ? 1 : var.size) == 1', true],
  ['local.ambiguous + 1', 2],
  // An argument converts either possible type to its declared type.
  ['1.1 * 3', 3.3],
  ['{ a = local.ambiguous }', { a: 1 }],
  ['true ? ["b", "a"] : var.untyped', ['b', 'a']],
  ['azurerm_public_ip.main.zones == toset(["3"])', false],
])('%s has a known value', (text, expected) => expect(evaluateInRoot(root, text)).toEqual(expected))

it.each([
  'local.ambiguous == 1',
  'join("", true ? ["b", "a"] : var.untyped)',
  'azurerm_public_ip.main.zones == toset(["1", "2"])',
  'azurerm_public_ip.main.tags == { a = "b" }',
])('%s depends on a type that is unknown', (text) => expect(evaluateInRoot(root, text)).toBeInstanceOf(Unknown))

it.each([
  ['azurerm_public_ip.main.idle_timeout_in_minutes == 4', true],
  ['azurerm_public_ip.main.tags == { a = "b" }', false],
  ['azurerm_public_ip.main.tags == tomap({ a = "b" })', true],
])('%s has a known value given the provider schema', async (text, expected) => {
  expect(evaluateInRoot(await loadFirstRoot({ 'main.tf': CONFIGURATION }, { getAttributeType }), text)).toBe(expected)
})

it('compares by content for the conditions of a matrix', () => {
  const scope = {
    ...withBindings(listResourceInstances(root, root.environments[0])[0].scope, {}),
    comparesByContent: true,
  }
  const text =
    '[var.zones == [], contains([var.zones], []), contains([null], null), coalesce(var.untyped == 1 ? null : null, 1) == 1]'
  expect(evaluateExpression(parseExpression(text), scope)).toEqual([true, true, true, true])
})
