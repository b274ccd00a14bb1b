import { type ReactElement, useSyncExternalStore } from 'react'
import { Screen } from './Screen.tsx'
import { useKeys } from './keyboard.tsx'
import type { PlannerSession, PlannerStep } from './session.ts'
import { EditsStep } from './steps/EditsStep.tsx'
import { FinishStep } from './steps/FinishStep.tsx'
import { ReleaseStep } from './steps/ReleaseStep.tsx'
import { RootsStep } from './steps/RootsStep.tsx'
import { TrialStep } from './steps/TrialStep.tsx'
import { ValuesStep } from './steps/ValuesStep.tsx'
import type { StepProps } from './steps/navigation.ts'

const STEP_COMPONENTS: Record<PlannerStep, (props: StepProps) => ReactElement> = {
  Roots: RootsStep,
  Release: ReleaseStep,
  Values: ValuesStep,
  Trial: TrialStep,
  Edits: EditsStep,
  Finish: FinishStep,
}

export function Planner({ session }: { session: PlannerSession }): ReactElement {
  const snapshot = useSyncExternalStore(session.subscribe, session.getSnapshot)
  const { step, plan, busy } = snapshot
  useKeys((input, key) => {
    if (key.ctrl && input === 'c') void session.exit('interrupt')
    else if (key.escape && busy) void (plan ? session.cancelTask() : session.exit('quit'))
  })
  if (!plan) return <Screen snapshot={snapshot} headerLines={[]} detailLines={[]} scrollKey="" keys={[]} />
  const StepComponent = STEP_COMPONENTS[step]
  return <StepComponent {...{ session, snapshot, plan }} isActive={!busy} />
}
