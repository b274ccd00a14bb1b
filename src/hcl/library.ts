import { createRequire } from 'node:module'

/** Libraries that synchronous code seldom needs. In a build, `dist/NAME.cjs` loads each. */
export const LAZY_LIBRARIES = ['diff', 're2js', 'yaml'] as const

/** Loads the library `name` on first use, since a static import would slow every start. */
export function loadLibrary<Library>(name: (typeof LAZY_LIBRARIES)[number]): Library {
  const isBundled = import.meta.url.endsWith('.js')
  return createRequire(import.meta.url)(isBundled ? `./${name}.cjs` : name) as Library
}
