import type { z } from 'zod'
import type { kubernetesFileSchema, retirementsFileSchema } from './file-schemas.ts'

export type AksCalendar = z.infer<typeof kubernetesFileSchema> & z.infer<typeof retirementsFileSchema>

export type MinorLifecycle = AksCalendar['minors'][number]

/** An inclusive range of Kubernetes minors, such as `1.25` to `1.34`. A missing bound is open. */
export type MinorRange = AksCalendar['osMinors'][string]

export type Retirement = AksCalendar['retirements'][number]

export type RetirementCondition = Retirement['when'][number]

/** A transition, related to a retirement, that replaces a cluster or that Azure refuses. */
export type RetirementConflict = NonNullable<Retirement['conflicts']>[number]
