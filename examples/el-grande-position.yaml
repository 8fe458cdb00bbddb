# A game that began on a table, at the start of round 4. To carry it on by mail:
#
#   pbem new game.yaml --rules el-grande --plain ana --plain ben --plain cy \
#       --from examples/el-grande-position.yaml
#
# `king`, and each player's `home` and `court`, are needed. The rest can be left out.
round: 4
start: ben
king: castilla-la-nueva
scoreboards:
  sevilla: [8, 4, 0]
board:
  galicia: {ana: 2, cy: 1}
  pais-vasco: {ben: 2, cy: 2}
  aragon: {ana: 1, ben: 4}
  castilla-la-vieja: {ana: 3, cy: 2}
  castilla-la-nueva: {ben: 2, cy: 3}
  sevilla: {ana: 4, ben: 1}
  granada: {ben: 2, cy: 4}
  valencia: {ana: 2}
players:
  # Each province is whatever is left of 30. Cy holds the veto that was on offer in round 3.
  ana: {score: 31, home: sevilla, court: 4, hand: [1, 2, 3, 4, 6, 7, 8, 10, 11, 12]}
  ben: {score: 24, home: aragon, court: 8, hand: [1, 3, 4, 5, 6, 8, 9, 10, 11, 13]}
  cy: {score: 28, home: granada, court: 5, hand: [1, 2, 3, 5, 7, 8, 9, 11, 12, 13], vetoes: [3]}
# The action cards that rounds 1 to 3 turned up, by stack. They are not drawn again.
used:
  "1": [move-any-three, move-two-and-two, place-two-anywhere]
  "2": [decay-three, score-region, veto]
  "3": [score-fives, score-castillo, score-fours]
  "4": [scoreboard, court-two, royal-adviser]
