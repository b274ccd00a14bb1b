/** Returns a `terraform` block that requires each provider of the `hashicorp` namespace with its constraint. */
export function createProviderPins(constraintsByName: Record<string, string>): string {
  const entries = Object.entries(constraintsByName).map(
    ([name, constraint]) =>
      `    ${name} = {\n      source  = "hashicorp/${name}"\n      version = "${constraint}"\n    }\n`,
  )
  return `terraform {\n  required_providers {\n${entries.join('')}  }\n}\n`
}
