/** The largest N of `--shard I/N`. */
export const MAX_SHARD_COUNT = 9999
