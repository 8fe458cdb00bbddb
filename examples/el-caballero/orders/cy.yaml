game: new-world
player: cy
round: 5
power: 2, 5, 1, 7
