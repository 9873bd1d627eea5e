- id: muster-check
  name: muster check
  description: Checks all the content packs, since a changed part or base moves packs that are not in the commit.
  entry: muster check
  args: [packs]
  language: system
  pass_filenames: false
  files: (?i)\.(jsonc?|csv|tsv|txt)$
