import { execFileSync, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { findConstraintHistory, listConstraintHistories } from '../../../../src/matrix/schema/constraints/history.ts'
import {
  findConstraintAtRelease,
  listAllowedValues,
  RELATION_KINDS,
} from '../../../../src/matrix/schema/constraints/model.ts'
import { evaluateTerm } from '../../../../src/matrix/schema/constraints/term.ts'
import {
  getNodeAttribute,
  getSchemaAttribute,
  getSchemaHistory,
  listSchemaHistories,
} from '../../../../src/matrix/schema/history.ts'
import { hasObjectType } from '../../../../src/matrix/schema/model.ts'
import { parseOrdinal } from '../../../../src/versions/ordinal.ts'
import { createTemporaryDirectory } from '../../../support/directories.ts'
import { createTerraformEnv } from '../../../support/toolchain.ts'

const BUILDS = ['2.99.0', '3.62.1', '4.74.0']
const SAMPLE_SIZE = Number(process.env.CONSTRAINT_SAMPLE_SIZE ?? 40)
const RELATION_ERROR = /must be specified|can be specified|conflicts with/
const SUBNET_ID = '/subscriptions/0/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/n/subnets/s'

const subjects = listSchemaHistories()
  .map(({ subject }) => subject)
  .filter((subject) => subject.startsWith('azurerm_'))

/** Returns the same pseudorandom sample of the constraints of `kind` on every run. */
function sampleConstraints(kind, release) {
  return subjects
    .flatMap((subject) => listConstraintHistories(subject, kind))
    .map((history) => ({ ...history, constraint: findConstraintAtRelease(history, release) }))
    .filter(({ constraint }) => constraint !== undefined)
    .map((sample) => ({ ...sample, hash: createHash('sha1').update(`${sample.subject}${sample.path}`).digest('hex') }))
    .sort((a, b) => a.hash.localeCompare(b.hash))
    .slice(0, SAMPLE_SIZE)
}

/** Returns a value that `node` accepts, or else an unknown, which stops the validation of the block that holds it. */
function formatValidValue({ subject, path }, { type, minItems }, release) {
  if (type === 'bool') return 'true'
  const term = findConstraintAtRelease(findConstraintHistory(subject, path, 'accepts'), release) ?? true
  const value = listTestValues(term, type).findLast((value) => evaluateTerm(term, { value }))
  if (!path.includes('.') || value === undefined || type.startsWith('map') || minItems > 1) return 'var.unknown'
  return JSON.stringify(type.includes('(') ? [value] : value)
}

/** Returns a body that sets `valuesByPath` and all that is required. */
function formatBody(node, release, valuesByPath) {
  const lines = [...node.children].flatMap(([name, child]) => {
    const attribute = getNodeAttribute(child, release)
    const isUsed = Object.keys(valuesByPath).some((path) => `${path}.`.startsWith(`${child.path}.`))
    if (!attribute || (!attribute.required && !isUsed)) return []
    if (!hasObjectType(attribute))
      return `${name} = ${valuesByPath[child.path] ?? formatValidValue(child, attribute, release)}`
    return Array(attribute.minItems || 1).fill(`${name} ${formatBody(child, release, valuesByPath)}`)
  })
  return `{\n${lines.join('\n')}\n}`
}

/** Returns the error messages of `terraform validate` for each of `cases`. */
function validateCases(version, cases) {
  const azurerm = { source: 'hashicorp/azurerm', version }
  const files = cases.map(({ subject, valuesByPath }, index) => [
    `${index}.tf`,
    `resource ${subject} case${index} ${formatBody(getSchemaHistory(subject), parseOrdinal(version), valuesByPath)}\n`,
  ])
  const cwd = createTemporaryDirectory({
    ...Object.fromEntries(files),
    'main.tf.json': { terraform: { required_providers: { azurerm } }, variable: { unknown: {} } },
  })
  const options = { cwd, env: { ...process.env, ...createTerraformEnv({ azurerm: BUILDS }) }, maxBuffer: 2 ** 28 }
  execFileSync('terraform', ['init'], options)
  const { diagnostics } = JSON.parse(spawnSync('terraform', ['validate', '-json'], options).stdout)
  const errorsByFile = Map.groupBy(
    diagnostics.filter(({ severity }) => severity === 'error'),
    ({ range }) => range?.filename,
  )
  return files.map(([name]) => (errorsByFile.get(name) ?? []).map(({ summary, detail }) => `${summary} ${detail}`))
}

function listTestValues(term, type) {
  const values = listAllowedValues(term)?.values
  if (type.includes('number')) return [-5, 1, 50, 1_000_000]
  if (values) return ['no such value', values[0], String(values[0]).toUpperCase()]
  const id =
    JSON.stringify(term)
      .match(/"(\/subscriptions\/[^"|]*)"/)?.[1]
      .replaceAll('*', 'a') ?? SUBNET_ID
  return ['', 'Not_valid!', id, id.toLowerCase(), 'example']
}

/** Whether the ancestors of `path` are blocks that can be written without an unknown value. */
function isValidatedBlock(subject, path, release) {
  const [topName, ...names] = path.split('.')
  const hasOnlyBlocks = [topName, ...names].every((_, index, all) => {
    const attribute = getSchemaAttribute(subject, all.slice(0, index + 1), release)
    return attribute && (!hasObjectType(attribute) || attribute.block)
  })
  const topNode = getSchemaHistory(subject).children.get(topName)
  return hasOnlyBlocks && !formatBody(topNode, release, { [path]: undefined }).includes('var.unknown')
}

describe.each(BUILDS)('azurerm %s', (version) => {
  const release = parseOrdinal(version)

  test('rejects exactly the sampled values and combinations that the recorded constraints reject', () => {
    const valueCases = sampleConstraints('accepts', release).flatMap(({ subject, path, constraint }) => {
      const { type } = getSchemaAttribute(subject, path, release)
      const isRelated = listConstraintHistories(subject, ...RELATION_KINDS).some((history) =>
        [history.path, ...(findConstraintAtRelease(history, release) ?? [])].some((member) =>
          `${path}.`.startsWith(`${member}.`),
        ),
      )
      // A broken relation stops the provider before it validates the value.
      if (isRelated || type.includes('bool') || !isValidatedBlock(subject, path, release)) return []
      return listTestValues(constraint, type).map((value) => ({
        subject,
        path,
        constraint,
        isAccepted: evaluateTerm(constraint, { value }),
        valuesByPath: { [path]: JSON.stringify(type.includes('(') ? [value] : value) },
      }))
    })
    const relationCases = sampleConstraints('requiredWith', release).flatMap(({ subject, path, constraint }) =>
      constraint.some((member) => getSchemaAttribute(subject, member, release)?.required) ||
      !isValidatedBlock(subject, path, release)
        ? []
        : { subject, path, constraint, valuesByPath: { [path]: undefined } },
    )
    const errors = validateCases(version, [...valueCases, ...relationCases])

    const valueMismatches = valueCases.flatMap((valueCase, index) => {
      // A required sibling with an unknown validator may be rejected too.
      const name = valueCase.path.split('.').at(-1)
      const valueErrors = errors[index].filter(
        (error) => !RELATION_ERROR.test(error) && (!valueCase.isAccepted || error.includes(name)),
      )
      const allowedValues = listAllowedValues(valueCase.constraint)?.values.map(String)
      // The provider prints the list with or without quotes.
      const printedList = /to be one of \[(.*)\], got/.exec(valueErrors.join())?.[1]
      const splitWords = (text) =>
        [
          ...new Set(
            text
              .replaceAll('"', '')
              .split(/\s|\\t/)
              .filter(Boolean),
          ),
        ]
          .sort()
          .join()
      const hasSameList =
        !allowedValues || !printedList || splitWords(printedList) === splitWords(allowedValues.join(' '))
      const isSame = valueCase.isAccepted === null || valueCase.isAccepted === (valueErrors.length === 0)
      return isSame && hasSameList
        ? []
        : `${valueCase.subject} ${JSON.stringify(valueCase.valuesByPath)}: ${valueErrors}`
    })
    expect(valueCases.filter(({ isAccepted }) => isAccepted === false).length).toBeGreaterThan(SAMPLE_SIZE / 2)
    expect(valueMismatches).toEqual([])
    expect(relationCases.length).toBeGreaterThan(10)
    expect(
      relationCases.filter(
        (_, index) => !errors[valueCases.length + index].some((error) => RELATION_ERROR.test(error)),
      ),
    ).toEqual([])
  })
})
