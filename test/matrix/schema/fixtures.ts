import { findSchemaProblems } from '../../../src/matrix/schema/check-usage.ts'
import type { BlockUsage, ReferenceUsage } from '../../../src/matrix/schema/usage.ts'
import { isReleaseInRange, parseOrdinal } from '../../../src/versions/ordinal.ts'

// A body is a plain object in which a list of objects represents blocks, and `dynamic: true` marks a dynamic block.

const isBlockList = (value) => Array.isArray(value) && typeof value[0] === 'object'

function getValueShape(value) {
  if (value === null || value === undefined) return undefined
  return Array.isArray(value) ? 'list' : typeof value === 'object' ? 'object' : 'primitive'
}

export function createBlockUsage(body, location = 'top'): BlockUsage<string> {
  const entries = Object.entries(body)
  return {
    location,
    arguments: entries
      .filter(([, value]) => !isBlockList(value))
      .map(([name, value]): BlockUsage<string>['arguments'][number] => ({
        name,
        location: name,
        shape: getValueShape(value),
        isNull: value === null,
      })),
    blocks: entries
      .filter(([, value]) => isBlockList(value))
      .flatMap(([name, blocks]) =>
        blocks.map(({ dynamic, ...nestedBody }, index) => ({
          name,
          isDynamic: Boolean(dynamic),
          usage: createBlockUsage(nestedBody, `${name}[${index}]`),
        })),
      ),
  }
}

function formatBody(body) {
  const items = Object.entries(body).flatMap(([name, value]) =>
    isBlockList(value)
      ? value.map((nestedBody) => `${name} ${formatBody(nestedBody)}`)
      : `${name} = ${JSON.stringify(value)}`,
  )
  return `{\n${items.join('\n')}\n}`
}

export function formatHclBlock(subject, name, body) {
  const header = subject.startsWith('data.') ? `data ${subject.slice(5)}` : `resource ${subject}`
  return `${header} ${name} ${formatBody(body)}\n`
}

/**
 * Lists the problems on `version` as `KIND PATH`, plus `?` if uncertain. `references` are dotted, with `[]` for an
 * index.
 */
export function listProblemLabels(version, subject, body, references = []) {
  const referenceUsages = references.map((reference): ReferenceUsage<string> => ({
    path: reference.replaceAll('[]', '').split('.'),
    indexedSegments: reference.split('.').flatMap((name, index) => (name.endsWith('[]') ? index : [])),
    location: reference,
  }))
  return findSchemaProblems(subject, body && createBlockUsage(body), referenceUsages)
    .filter(({ range }) => isReleaseInRange(range, parseOrdinal(version)))
    .map(({ entry, path, isCertain }) => `${entry.id.split('/')[1]} ${path}`.trim() + (isCertain ? '' : '?'))
}
