import { parseArgs } from 'node:util'
import { UserError } from '../../src/errors.ts'
import { getCurrentDate } from '../../src/iso-date.ts'
import { resolvePackagePath } from '../../src/package-files.ts'
import { parseCatalogProvider, PRIMARY_PROVIDER } from '../../src/providers.ts'
import { addSchemaRelease, readProviderSource, rebuildSchemaHistory } from './generate.ts'

const USAGE = `npm run schema -- add VERSION DATE [SCHEMA.json ...] --clone PROVIDER_CLONE [--cache FILE] [--provider NAME]
npm run schema -- rebuild BUILDS_DIRECTORY --clone PROVIDER_CLONE [--cache FILE] [--provider NAME]
npm run schema -- source --clone PROVIDER_CLONE [--cache FILE] [--provider NAME]`

async function runCommand(): Promise<void> {
  const options = {
    clone: { type: 'string' },
    cache: { type: 'string' },
    provider: { type: 'string', default: PRIMARY_PROVIDER.name },
  } as const
  const { values, positionals } = parseArgs({ allowPositionals: true, options })
  const [command, operand, date, ...schemas] = positionals
  const { clone, cache } = values
  const provider = parseCatalogProvider(values.provider)
  const matrixDirectory = resolvePackagePath(`matrices/${provider.directory}`)
  const today = getCurrentDate()
  if (!clone) throw new UserError('Usage:', USAGE)
  if (command === 'rebuild' && operand) console.log(rebuildSchemaHistory(matrixDirectory, operand, clone, provider))
  else if (command === 'add' && operand && date)
    console.log(addSchemaRelease(matrixDirectory, { version: operand, date, schemas, today }, clone, provider))
  else if (command !== 'source') throw new UserError('Usage:', USAGE)
  console.log(await readProviderSource(matrixDirectory, clone, cache, provider))
}

try {
  await runCommand()
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(`${error.location ? `${error.location.file}: ` : ''}${error.message}\n${error.nextStep}`)
  process.exitCode = 2
}
