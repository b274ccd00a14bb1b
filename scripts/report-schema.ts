import { writeFileSync } from 'node:fs'
import { resolvePackagePath } from '../src/package-files.ts'
import { renderJson } from '../src/report/formats/json.ts'
import { createReportJsonSchema } from '../src/report/schema.ts'

writeFileSync(resolvePackagePath('schemas/report.schema.json'), renderJson(createReportJsonSchema()))
