import { describe, expect, test } from 'vitest'
import { getSubjectProvider, isProviderBlockSubject } from '../../src/providers.ts'
import { assessFiles, collapseWhitespace } from '../support/assess-files.ts'
import { readMatrixExamples } from '../support/matrix-examples.ts'

function createExampleFiles({ resource, config, rest, state }) {
  const [mode, type] = resource.startsWith('data.') ? ['data', resource.slice(5)] : ['managed', resource]
  const header = isProviderBlockSubject(type)
    ? `provider "${getSubjectProvider(type).name}"`
    : `${mode === 'data' ? 'data' : 'resource'} "${type}" "example"`
  const files = { 'main.tf': `${header} {\n${config ?? ''}\n}\n${rest ?? ''}\n` }
  if (!state) return files
  const resources = [{ mode, type, name: 'example', instances: [{ schema_version: 0, attributes: state }] }]
  return { ...files, 'terraform.tfstate': JSON.stringify({ version: 4, resources }) }
}

async function assessExample(id, example) {
  const { root, edited } = await assessFiles(createExampleFiles(example), {
    from: example.from,
    to: example.to,
    accept: [id],
    project: { provider: getSubjectProvider(example.resource) },
  })
  const [candidate] = root.candidates
  const findings = root.findings.filter((finding) => finding.id === id && candidate.findings.includes(finding.key))
  return { findings, text: (await edited())['main.tf'] }
}

describe.each(await readMatrixExamples())('$id', ({ id, fires, quiet }) => {
  test('the fires example produces the finding', async () => {
    const { findings, text } = await assessExample(id, fires)
    expect(findings).not.toEqual([])
    if (fires.becomes) expect(collapseWhitespace(text)).toContain(collapseWhitespace(fires.becomes))
  })

  test('the quiet example produces no finding', async () => {
    expect((await assessExample(id, quiet)).findings).toEqual([])
  })
})
