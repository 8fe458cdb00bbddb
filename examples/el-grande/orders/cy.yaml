game: winter-cup
player: cy
round: 5
power: 9, 5, 6, 10
