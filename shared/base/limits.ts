const KB = 1000
const MB = 1000 * KB
const GB = 1000 * MB

export const MAX_TRANSCRIPT_BYTES = 2 * GB
export const MAX_LINE_BYTES = 64 * MB
/** More than any model reads or writes at once. A longer prompt or reply is cut here. */
export const MAX_MESSAGE_CHARS = 4_000_000
/** For a note, a summary or a message. */
export const MAX_TEXT_BYTES = 100 * KB
export const MAX_SOURCE_FILE_BYTES = 1 * MB
export const MAX_SOURCE_FILES = 100_000

export const DEFAULT_DIGEST_CHARS = 6000
export const MIN_DIGEST_CHARS = 600
export const MAX_DIGEST_CHARS = 50_000

/** Hosts turn a much longer tool result into a file and a preview. */
export const MAX_RESULT_CHARS = 24_000

export function formatBytes(bytes: number): string {
  const [size, unit] = bytes >= GB ? [GB, 'GB'] : bytes >= MB ? [MB, 'MB'] : bytes >= KB ? [KB, 'kB'] : [1, 'bytes']
  return `${Number((bytes / size).toFixed(1))} ${unit}`
}
