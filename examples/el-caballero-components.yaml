# El Caballero's components, as pbem uses them by default.
#
# These figures are a RECONSTRUCTION: the rulebook says that there are 48 tiles, but not
# which, and does not list the incomes. If you own the box, copy this file, put in what you
# count, and create the game with `pbem new ... --components FILE`.
# A part that you leave out keeps the figures below.

# The caballeros that each power card brings to court.
incomes: {"1": 7, "2": 6, "3": 6, "4": 5, "5": 5, "6": 4, "7": 4, "8": 3, "9": 3, "10": 2, "11": 2, "12": 1, "13": 0}

# The numbers clockwise round a caballero card: its low face, then its high face.
faces: [[1, 2, 3, 4], [5, 6, 7, 8]]

# How many there are of each tile: at least 48 in all. A tile is its north, east, south and
# west edges, Land or Water, in any one rotation, then g for gold or f for fish.
tiles:
  WWWW: 2
  WWWWf: 2
  LWWW: 6
  LWWWg: 3
  LWWWf: 3
  LLWW: 6
  LLWWg: 3
  LLWWf: 3
  LWLW: 5    # a land bridge, with two separate waters
  LWLWg: 1
  LLLW: 6
  LLLWg: 2
  LLLWf: 2
  LLLL: 3
  LLLLg: 1
