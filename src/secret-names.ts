const SECRET_WORDS = 'secret|passw|pwd|passphrase|token|credential|connection_?string'

/** Matches a name that denotes a secret. Bare `key` and `cert` are excluded, as in `key_vault_names`. */
export const STRICT_SECRET_NAME_PATTERN = new RegExp(`${SECRET_WORDS}|certificate|[_-](key|sas|pat)\\b|apikey`, 'i')

/** Matches the name of a variable, an attribute or an environment variable that may contain a secret. */
export const SECRET_NAME_PATTERN = new RegExp(`${SECRET_WORDS}|key|cert|kube_.*config|(^|_)(sas|pat)(_|$)|proxy`, 'i')
