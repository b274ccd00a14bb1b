import { findHighestSelectableMajors } from '../../diff/providers.ts'
import { COMPANION_PROVIDERS, isOfficialSource } from '../../providers.ts'
import { getMajorVersion, parseOrdinal } from '../../versions/ordinal.ts'
import type { Project } from '../project.ts'

/** Returns one line for each companion provider that a root pins or locks below its newest major. */
export function listNewerMajorNotices({ matrix, workspace }: Project): string[] {
  const majors = workspace.roots.flatMap((root) => [...findHighestSelectableMajors(root)])
  return COMPANION_PROVIDERS.flatMap((provider) => {
    const selectedMajors = majors.flatMap(([source, major]) => (isOfficialSource(provider, source) ? major : []))
    if (selectedMajors.length === 0) return []
    const { version } = matrix.getProviderMatrix(provider).releases.at(-1)!
    if (selectedMajors.every((major) => major >= getMajorVersion(parseOrdinal(version)))) return []
    return `A newer major of ${provider.name} is available, ${version}: run aks-upgrade report --provider ${provider.name}.`
  })
}
