- id: adr-guard-pre-commit
  name: adr-guard
  description: Checks the staged Architecture Decision Records.
  entry: adr-guard pre-commit
  language: node
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: adr-guard-pre-merge-commit
  name: adr-guard
  description: Checks the Architecture Decision Records of a merge.
  entry: adr-guard pre-merge-commit
  language: node
  stages: [pre-merge-commit]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: adr-guard-pre-push
  name: adr-guard
  description: Checks the pushed Architecture Decision Records.
  entry: adr-guard pre-push
  language: node
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0
