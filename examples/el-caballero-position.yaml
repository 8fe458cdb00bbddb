# A game of El Caballero begun on a table, at the start of round 3. To go on by mail:
#
#   pbem new game.yaml --rules el-caballero --plain ana --plain ben --plain cy \
#       --from el-caballero-position.yaml
#
# Cells are "x,y", with x to the east and y to the north. Whatever is left out is filled in.
round: 3
start: ben
display: [LLWWg, LWWW, LWLW, LLLW, WWWW]
tiles:    # north, east, south and west edges as the tile lies; g is gold, f is fish
  "-2,0": WLLWf
  "-1,0": LLLLg
  "0,0": WWLL
  "1,0": LLWWg
  "-2,-1": LLWL
  "-1,-1": LLLL
  "1,-1": WWWWf
cards:    # `facing` is any one side and the number on it
  "-1,1": {owner: ana, facing: S7, castillo: true}
  "2,-1": {owner: ana, facing: W1, ships: [W]}
  "1,1": {owner: ben, facing: S3}
  "-2,1": {owner: ben, facing: S1, ships: [S]}
  "-3,-1": {owner: cy, facing: E4}
  "2,0": {owner: cy, facing: W2}
players:
  ana: {score: 0, court: 3, hand: [1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 13]}
  ben: {score: 0, court: 7, hand: [1, 2, 3, 4, 5, 7, 8, 9, 11, 12, 13]}
  cy: {score: 0, court: 4, hand: [1, 2, 3, 4, 5, 6, 7, 9, 10, 12, 13]}
