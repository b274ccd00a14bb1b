import type { KeyHint } from '../Screen.tsx'
import { useKeys } from '../keyboard.tsx'
import { PLANNER_STEPS, type PlannerPlan, type PlannerSession, type PlannerSnapshot } from '../session.ts'

export interface StepProps {
  session: PlannerSession
  snapshot: PlannerSnapshot
  plan: PlannerPlan
  /** False while the session is busy. */
  isActive: boolean
}

export const NAVIGATION_KEYS: KeyHint[] = [
  ['Esc', 'back'],
  ['q', 'quit'],
]

/** Handles Enter, Esc and q, which have the same meaning in every step. */
export function useNavigation({ session, snapshot, isActive }: StepProps, onEnter: () => void): void {
  useKeys((input, key) => {
    if (key.return) onEnter()
    else if (key.escape) session.goToStep(PLANNER_STEPS[PLANNER_STEPS.indexOf(snapshot.step) - 1] ?? snapshot.step)
    else if (input === 'q') void session.exit('quit')
  }, isActive)
}
