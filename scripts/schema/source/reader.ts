import { UserError } from '../../../src/errors.ts'
import { PRIMARY_PROVIDER } from '../../../src/providers.ts'
import { createGoInterpreter } from '../go/create-interpreter.ts'
import { GoPackages } from '../go/packages.ts'
import { createStandardLibrary } from '../go/standard-library.ts'
import { createGoParser } from '../go/syntax.ts'
import { catchUnsupported, DeferredValue, GoStruct, type GoValue, OPAQUE } from '../go/values.ts'
import { readSubjectFacts, type SubjectFacts } from './facts.ts'
import { createProviderLibrary } from './provider-library.ts'

/** Returns the facts of each subject at the tag of `version`. Unchanged facts keep their identity between calls. */
export type SourceReader = (version: string) => Map<string, SubjectFacts>

const ENTRY_POINTS = [
  ['internal/provider', 'AzureProvider'],
  ['azurerm/internal/provider', 'AzureProvider'],
  ['azurerm', 'Provider'],
  ['internal/provider', 'AzureADProvider'],
  ['helm', 'Provider'],
  ['kubernetes', 'Provider'],
] as const
const SKIPPED_FIELDS = ['StateUpgraders', 'Timeouts', 'Description', 'Identity', 'ConfigureFunc']

/** Reads schemas by interpreting the function that builds the provider, in the clone at `directory`. */
export async function createSourceReader(
  directory: string,
  cacheFile?: string,
  { name: providerName, blockSubject } = PRIMARY_PROVIDER,
): Promise<SourceReader> {
  const packages = new GoPackages(directory, await createGoParser(cacheFile))
  let isRegistering = false
  const interpreter = createGoInterpreter(packages, {
    skippedFields: new Set(SKIPPED_FIELDS),
    isDeferredKey: (key) => isRegistering && typeof key === 'string' && key.startsWith(`${providerName}_`),
    createOverrides: (self) => ({ ...createStandardLibrary(self), ...createProviderLibrary(self) }),
  })

  function buildProvider(version: string): GoStruct | undefined {
    interpreter.resetGlobals()
    const entryPoint = ENTRY_POINTS.map(([path, name]) => interpreter.findGlobal(path, name)).find(Boolean)
    // A provider that is written with the plugin framework alone has no such function.
    if (!entryPoint) return undefined
    isRegistering = true
    const provider = typeof entryPoint === 'function' && catchUnsupported(entryPoint, OPAQUE)
    isRegistering = false
    if (provider instanceof GoStruct && provider.fields.get('ResourcesMap') instanceof Map) return provider
    throw new UserError(
      `The function that builds the provider cannot be evaluated at v${version}.`,
      'Extend scripts/schema/go with the Go feature that it uses.',
    )
  }

  function readCachedFacts(resource: GoValue): SubjectFacts {
    if (!(resource instanceof DeferredValue)) return readSubjectFacts(interpreter, resource)
    return interpreter.memoize(resource.key, () =>
      readSubjectFacts(interpreter, catchUnsupported(resource.evaluate, OPAQUE)),
    )
  }

  return (version) => {
    packages.checkOut(`v${version}`)
    const provider = buildProvider(version)
    if (!provider) return new Map()
    const listResources = (field: string, prefix: string): [string, GoValue][] =>
      [...((provider.fields.get(field) ?? []) as Map<string, GoValue>)].map(([name, resource]) => [
        prefix + name,
        resource,
      ])
    const resources: [string, GoValue][] = [
      [blockSubject, provider],
      ...listResources('ResourcesMap', ''),
      ...listResources('DataSourcesMap', 'data.'),
    ]
    return new Map(resources.map(([subject, resource]) => [subject, readCachedFacts(resource)]))
  }
}
