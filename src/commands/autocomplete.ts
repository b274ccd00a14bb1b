// The plugin's commands are bundled so that the package has no dependencies, which `scripts/prepare.ts` relies on.
// Its `exports` field does not list them, so they are imported by path.
import Create from '../../node_modules/@oclif/plugin-autocomplete/lib/commands/autocomplete/create.js'
import Index from '../../node_modules/@oclif/plugin-autocomplete/lib/commands/autocomplete/index.js'
import Script from '../../node_modules/@oclif/plugin-autocomplete/lib/commands/autocomplete/script.js'

export const AUTOCOMPLETE_COMMANDS = {
  autocomplete: Index,
  'autocomplete:create': Create,
  'autocomplete:script': Script,
}
