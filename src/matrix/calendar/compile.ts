import type { z } from 'zod'
import { resolvePackagePath } from '../../package-files.ts'
import { readYamlFile, throwOnMatrixProblems } from '../entries/yaml-file.ts'
import { kubernetesFileSchema, retirementsFileSchema } from './file-schemas.ts'
import type { AksCalendar } from './model.ts'

function readCalendarFile<Content>(name: string, schema: z.ZodType<Content>): Content {
  const { content, problems } = readYamlFile(resolvePackagePath(`matrices/calendar/${name}`), schema)
  throwOnMatrixProblems(problems)
  return content!
}

/** Reads and validates the YAML under matrices/calendar/. */
export function compileCalendar(): AksCalendar {
  return {
    ...readCalendarFile('kubernetes.yaml', kubernetesFileSchema),
    ...readCalendarFile('retirements.yaml', retirementsFileSchema),
  }
}
