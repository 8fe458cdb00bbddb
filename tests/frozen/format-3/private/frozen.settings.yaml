format: 1
addresses:
  ana: ana@example.org
  ben: ben@example.org
  cy: nina@example.org
zones: {}
languages:
  ana: de
  cy: nl
git: false
push: false
