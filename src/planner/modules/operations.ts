export { applyModuleMoves } from './apply-moves.ts'
export { assessModuleMoves } from './assess-moves.ts'
export { isRootChangedByModuleEdits } from './other-roots.ts'
export { planModuleUpgrades } from './plan-upgrades.ts'
