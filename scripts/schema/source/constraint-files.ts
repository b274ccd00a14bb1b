import { hash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ConstraintHistory } from '../../../src/matrix/schema/constraints/model.ts'
import {
  printSharedConstraints,
  printSubjectConstraints,
  SHARED_CONSTRAINTS_FILE,
} from '../../../src/matrix/schema/constraints/tsv-format.ts'
import { getSchemaShardName } from '../../../src/matrix/schema/tsv-format.ts'

const MIN_SHARED_LENGTH = 30
const KEY_LENGTH = 8

/** Returns a key for each long constraint that occurs more than once. A key is a hash, so it is stable between runs. */
function assignSharedKeys(histories: ConstraintHistory[]): Map<string, string> {
  const texts = histories.flatMap(({ periods }) => periods.map(({ constraint }) => JSON.stringify(constraint)))
  const sharedTexts = [...Map.groupBy(texts, (json) => json)]
    .filter(([json, occurrences]) => json.length >= MIN_SHARED_LENGTH && occurrences.length > 1)
    .map(([json]) => json)
  return new Map(sharedTexts.map((json) => [json, hash('sha1', json, 'base64url').slice(0, KEY_LENGTH)]))
}

/** Writes a file for each shard that has one of the subjects, even if it is empty. */
export function writeConstraintFiles(directory: string, historiesBySubject: Map<string, ConstraintHistory[]>): void {
  const keysByJson = assignSharedKeys([...historiesBySubject.values()].flat())
  mkdirSync(directory, { recursive: true })
  writeFileSync(join(directory, SHARED_CONSTRAINTS_FILE), printSharedConstraints(keysByJson))
  for (const [name, subjects] of Map.groupBy(historiesBySubject, ([subject]) => getSchemaShardName(subject))) {
    const texts = subjects.flatMap(([subject, histories]) =>
      histories.length > 0 ? printSubjectConstraints(subject, histories, keysByJson) : [],
    )
    writeFileSync(join(directory, name), texts.join(''))
  }
}
