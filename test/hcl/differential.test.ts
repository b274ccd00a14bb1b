import { expect, it } from 'vitest'
import { listBuiltInFunctions } from '../../src/hcl/functions/registry.ts'
import { compareWithTerraform } from './differential.ts'
import { EXPRESSION_FORMS_TEXT, generateExpressions } from './expression-generator.ts'

it('never returns a known value that differs from the result of terraform console', async () => {
  const { differences, validCount, certainCount } = await compareWithTerraform(await generateExpressions(1, 2000))
  expect(differences).toEqual([])
  expect(validCount).toBeGreaterThan(1200)
  expect(certainCount / validCount).toBeGreaterThan(0.95)
})

it('rounds decimal fractions as Terraform does', async () => {
  const numbers = ['0.1', '0.3', '0.7', '1.2', '3', '100']
  const results = numbers.flatMap((a) =>
    numbers.flatMap((b) => [...'+-*/'].map((operator) => `(${a} ${operator} ${b})`)),
  )
  const expressions = results.flatMap((result) => [`ceil(${result})`, `floor(${result} * 10)`, `tostring(${result})`])
  const { differences, certainCount } = await compareWithTerraform(expressions)
  expect(differences).toEqual([])
  expect(certainCount / expressions.length).toBeGreaterThan(0.7)
})

it('generates a call of every function that current Terraform supports', () => {
  expect(listBuiltInFunctions().filter((name) => !new RegExp(`\\b${name}\\(`).test(EXPRESSION_FORMS_TEXT))).toEqual([
    'list',
    'map',
  ])
})
