/** A Kubernetes 1.x version. AKS resolves a version without `patch` to the newest patch of its minor. */
export interface KubernetesVersion {
  minor: number
  patch?: number
}

const versionsByText = new Map<string, Readonly<KubernetesVersion> | undefined>()

function parseVersionText(text: string): KubernetesVersion | undefined {
  const [, minor, patch] = /^v?1\.(\d+)(?:\.(\d+))?$/.exec(text) ?? []
  return minor === undefined ? undefined : { minor: Number(minor), patch: patch === undefined ? patch : Number(patch) }
}

/** Parses `1.35` or `1.35.2`. HCL converts a number, such as an unquoted 1.35, to the same text. */
export function parseKubernetesVersion(value: unknown): Readonly<KubernetesVersion> | undefined {
  const isText = typeof value === 'string' || typeof value === 'number'
  return isText ? versionsByText.getOrInsertComputed(String(value), parseVersionText) : undefined
}

export function formatKubernetesVersion({ minor, patch }: KubernetesVersion): string {
  return patch === undefined ? `1.${minor}` : `1.${minor}.${patch}`
}

/** Compares patches only if both versions have one. */
export function isLaterKubernetesVersion(version: KubernetesVersion, other: KubernetesVersion): boolean {
  if (version.minor !== other.minor) return version.minor > other.minor
  return version.patch !== undefined && other.patch !== undefined && version.patch > other.patch
}

/** Whether `minor` is within the inclusive bounds `from` and `to`, each written as `1.35`. */
export function isMinorInRange(minor: number, { from, to }: { from?: string; to?: string }): boolean {
  return minor >= (parseKubernetesVersion(from)?.minor ?? 0) && minor <= (parseKubernetesVersion(to)?.minor ?? Infinity)
}
