import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { SchemaNode, SchemaSourceReleases } from '../../src/matrix/schema/model.ts'
import { getSchemaShardName, parseSubjectHistories, printSubjectHistory } from '../../src/matrix/schema/tsv-format.ts'

export interface EditableSchemaHistory {
  sources: SchemaSourceReleases
  subjects: Map<string, SchemaNode>
}

const SOURCES_FILE = 'sources.json'

export function createEmptyHistory(): EditableSchemaHistory {
  return { sources: { builds: [], files: [], distrusted: {} }, subjects: new Map() }
}

export function readHistoryFiles(directory: string): EditableSchemaHistory {
  const readFile = (name: string): string => readFileSync(join(directory, name), 'utf8')
  const shards = readdirSync(directory).filter((name) => name.endsWith('.tsv'))
  const subjects = shards.flatMap((name) => parseSubjectHistories(readFile(name)))
  return {
    sources: JSON.parse(readFile(SOURCES_FILE)),
    subjects: new Map(subjects.map((node) => [node.subject, node])),
  }
}

export function writeHistoryFiles(directory: string, { sources, subjects }: EditableSchemaHistory): void {
  const shards = new Map<string, string>()
  for (const subject of [...subjects.keys()].sort()) {
    shards.set(
      getSchemaShardName(subject),
      (shards.get(getSchemaShardName(subject)) ?? '') + printSubjectHistory(subjects.get(subject)!),
    )
  }
  mkdirSync(directory, { recursive: true })
  for (const [name, text] of shards) writeFileSync(join(directory, name), text)
  writeFileSync(join(directory, SOURCES_FILE), `${JSON.stringify(sources, null, 2)}\n`)
}
