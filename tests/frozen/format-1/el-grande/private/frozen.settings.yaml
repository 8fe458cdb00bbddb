format: 1
addresses:
  ben: ben@example.org
zones:
  ben: Europe/Madrid
git: false
push: false
