/** Returns `preferredName`, or else the first of `preferredName` + `separator` + 2, 3, … that `isTaken` does not match. */
export function selectUniqueName(preferredName: string, separator: string, isTaken: (name: string) => boolean): string {
  let name = preferredName
  for (let suffix = 2; isTaken(name); suffix++) name = `${preferredName}${separator}${suffix}`
  return name
}
