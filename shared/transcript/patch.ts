const FILE_HEADER = /^(?:(?:Add|Update|Delete) File|Move to): (.+)/

/** The files that a patch in the `apply_patch` format names. */
export function patchedPaths(patch: string): string[] {
  const sections = patch.split('\n*** ').slice(1)
  return [...new Set(sections.flatMap(section => FILE_HEADER.exec(section)?.[1]?.trim() ?? []))]
}
