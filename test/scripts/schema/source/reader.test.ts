import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { applyProviderSource } from '../../../../scripts/schema/source/generate.ts'
import { createSourceReader } from '../../../../scripts/schema/source/reader.ts'
import { evaluateTerm } from '../../../../src/matrix/schema/constraints/term.ts'
import { parseOrdinal } from '../../../../src/versions/ordinal.ts'
import { createTemporaryDirectory, writeFiles } from '../../../support/directories.ts'

const MODULE = 'github.com/hashicorp/terraform-provider-azurerm'
const IMPORTS = `import (
\t"fmt"
\t"os"
\t"regexp"
\t"example.com/sdk/colors"
\t"example.com/sdk/schema"
\t"example.com/sdk/validation"
\t"${MODULE}/internal/features"
)`

const createProviderFiles = ({ body, helpers = '', colors = ['Red', 'Blue'], isNextMajor = false }) => ({
  'vendor/example.com/sdk/schema/schema.go': `package schema
type Schema struct { Optional, Required bool; Elem interface{} }
type Resource struct { Schema map[string]*Schema }
type Provider struct { Schema map[string]*Schema }
`,
  'vendor/example.com/sdk/colors/constants.go': `package colors
type Color string
const (
${colors.map((color) => `\tColor${color} Color = "${color}"`).join('\n')}
)
func PossibleValuesForColor() []string { return []string{${colors.map((color) => `string(Color${color})`)}} }
`,
  'internal/features/flags.go': `package features\n${IMPORTS}
func NextMajor() bool { return ${isNextMajor} || os.Getenv("BETA") == "true" }
`,
  'internal/provider/provider.go': `package provider\n${IMPORTS}
func AzureProvider() *schema.Provider {
\treturn &schema.Provider{
\t\tResourcesMap: map[string]*schema.Resource{"azurerm_thing": resourceThing()},
\t\tDataSourcesMap: map[string]*schema.Resource{},
\t}
}
func resourceThing() *schema.Resource {
\tresource := &schema.Resource{Schema: map[string]*schema.Schema{}}
\t${body}
\treturn resource
}
${helpers}
`,
})

async function createReader(sourcesByVersion) {
  const cwd = createTemporaryDirectory({})
  const runGit = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd })
  runGit('init', '-q')
  for (const [version, source] of Object.entries(sourcesByVersion)) {
    writeFiles(cwd, createProviderFiles(source))
    runGit('add', '.')
    runGit('commit', '-q', '--allow-empty', '-m', version)
    runGit('tag', `v${version}`)
  }
  return createSourceReader(cwd)
}

const declareArgument = (name, fields) =>
  `resource.Schema["${name}"] = &schema.Schema{Type: schema.TypeString, Optional: true, ${fields}}\n`
const COLOR_ARGUMENT = `${declareArgument('color', 'ValidateFunc: validation.StringInSlice(colors.PossibleValuesForColor(), !features.NextMajor())')}
\tif !features.NextMajor() { resource.Schema["color"].Default = string(colors.ColorRed) }`

async function readThingFacts(source) {
  return (await createReader({ '1.0.0': source }))('1.0.0').get('azurerm_thing')
}

test('constants, feature flags and later assignments are followed at each tag', async () => {
  const readSource = await createReader({
    '1.0.0': { body: COLOR_ARGUMENT },
    '1.1.0': { body: COLOR_ARGUMENT, colors: ['Red'] },
    '2.0.0': { body: COLOR_ARGUMENT, colors: ['Red'], isNextMajor: true },
  })
  expect(['1.0.0', '1.1.0', '2.0.0'].map((version) => readSource(version).get('azurerm_thing').get('color'))).toEqual([
    { type: 'string', optional: true, default: 'Red', accepts: ['oneOfAnyCase', ['value'], 'Red', 'Blue'] },
    { type: 'string', optional: true, default: 'Red', accepts: ['oneOfAnyCase', ['value'], 'Red'] },
    { type: 'string', optional: true, accepts: ['oneOf', ['value'], 'Red'] },
  ])
})

describe('a validator', () => {
  async function readValidator(statements) {
    const helpers = `func validateName(input interface{}, key string) (warnings []string, errors []error) {
\tname, ok := input.(string)
\tif !ok { return nil, []error{fmt.Errorf("not a string")} }
\t${statements}
\treturn
}`
    const facts = await readThingFacts({ body: declareArgument('name', 'ValidateFunc: validateName'), helpers })
    return (value) => evaluateTerm(facts.get('name').accepts, { value })
  }
  const REJECT = '{ errors = append(errors, fmt.Errorf("invalid")) }\n'

  test('becomes a term that accepts the same values', async () => {
    const accepts = await readValidator(
      `if len(name) > 4 ${REJECT} if !regexp.MustCompile(\`^[a-z]+$\`).MatchString(name) && name != "*" ${REJECT}`,
    )
    expect(['abc', '*', 'abcde', 'A'].map(accepts)).toEqual([true, true, false, false])
  })

  test('that looks the value up in a map of booleans accepts its keys', async () => {
    const accepts = await readValidator(`known := map[string]bool{"a": true, "b": true}\nif !known[name] ${REJECT}`)
    expect(['a', 'b', 'A'].map(accepts)).toEqual([true, true, false])
  })

  test.each([
    ['calls an unknown function', `if validation.IsExotic(name) ${REJECT}`],
    ['loops over the value', `for range name ${REJECT}`],
  ])('that %s rejects only what its known conditions reject', async (_, statement) => {
    const accepts = await readValidator(`if name == "" { return nil, []error{fmt.Errorf("empty")} }\n${statement}`)
    expect(['', 'a'].map(accepts)).toEqual([false, null])
  })
})

test('a conditional replacement keeps its condition', async () => {
  const facts = await readThingFacts({
    body: `${declareArgument('sku', '')}
\tresource.CustomizeDiff = func(_ interface{}, diff *schema.ResourceDiff, _ interface{}) error {
\t\tif old, _ := diff.GetChange("sku"); diff.HasChange("sku") && old == "Premium" { return diff.ForceNew("sku") }
\t\treturn nil
\t}`,
  })
  expect(facts.get('sku').replacesIf).toEqual(['==', ['old'], 'Premium'])
})

test('the history gains exact releases and early defaults, and a second run changes nothing', async () => {
  const withShade = COLOR_ARGUMENT + '\n' + declareArgument('shade', 'ForceNew: true, ConflictsWith: []string{"color"}')
  const sources = {
    '1.0.0': { body: COLOR_ARGUMENT },
    '1.1.0': { body: COLOR_ARGUMENT },
    '1.2.0': { body: withShade },
    '1.3.0': { body: withShade, isNextMajor: true },
  }
  const directory = createTemporaryDirectory({
    'sources.json': { builds: ['1.0.0', '1.3.0'], files: [], distrusted: {} },
    't.tsv': '\nazurerm_thing\tobject\n color\tstring optional sensitive\n shade\t1.1.0..1.3.0 string optional\n',
  })
  async function regenerateFiles() {
    applyProviderSource(directory, Object.keys(sources).map(parseOrdinal), await createReader(sources))
    return ['t.tsv', 'constraints/t.tsv'].flatMap((name) =>
      readFileSync(join(directory, name), 'utf8').split('\n').slice(2, -1),
    )
  }
  const lines = await regenerateFiles()
  expect(lines).toEqual([
    ' color\tstring optional sensitive default="Red"\t1.3.0 string optional sensitive',
    ' shade\t1.2.0 string optional forceNew',
    ' color accepts\t1.0.0-1.3.0 ["oneOfAnyCase",["value"],"Blue","Red"]\t1.3.0- ["oneOf",["value"],"Blue","Red"]',
    ' shade conflictsWith\t1.2.0- ["color"]',
  ])
  expect(await regenerateFiles()).toEqual(lines)
})
