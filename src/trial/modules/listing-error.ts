/** A registry or git host did not list the versions of a module. The message names the host and has no credential. */
export class ModuleListingError extends Error {
  readonly isTimeout: boolean

  constructor(message: string, isTimeout = false) {
    super(message)
    this.isTimeout = isTimeout
  }
}
