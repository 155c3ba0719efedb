const FILE_HEADER = /\n\*\*\* (?:(?:Add|Update|Delete) File|Move to): .+/g

/** The files that a patch in the `apply_patch` format names. */
export function patchedPaths(patch: string): string[] {
  const headers = patch.match(FILE_HEADER) ?? []
  return [...new Set(headers.map(header => header.slice(header.indexOf(':') + 1).trim()))]
}
