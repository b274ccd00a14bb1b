type ModuleOperations = typeof import('./operations.ts')

let operations: ModuleOperations | undefined

/** Loads the code of module upgrades, which a run without registry and git modules never needs. */
export async function loadModuleOperations(): Promise<ModuleOperations> {
  return (operations ??= await import('./operations.ts'))
}

/** For synchronous code that handles a module move. Planning that move has called `loadModuleOperations`. */
export function getModuleOperations(): ModuleOperations {
  return operations!
}
