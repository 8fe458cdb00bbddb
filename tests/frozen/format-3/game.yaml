# A game played with pbem. Anyone may read this file; `pbem show` explains it.
format: 3
name: frozen
id: "461611972f56e28c44a8a31cf7bf2c1382eccd9df2d7286af121df2a3c0ba39b"
rules: el-grande
options: {rounds: 9, power: sealed, veto: "on", castillo: open, deadline: "4d"}
moderator: pbem12ouw6vmderxvyqz3yokhqt6x5wgjyziu3smwr4xtvtyb26oalsu5qa45iz33sflabd3xzae33edlqrpolxxygrnxfai4qh24whizoni
players:
  - {name: ana}
  - {name: ben, key: pbem1tfw3bxvuoqwsz3d7xx3rjx3nmj5kxmdhpk7lm4awm3vjw5ulisz6ths6theij3wlbz6f45jvtrqq5wzfbjhg6kjqyhju6uipntmkeri}
  - {name: cy}
status: playing
waiting:
  - {player: ben, for: power, due: "2026-12-29T12:00:01Z"}
  - {player: cy, for: power, due: "2026-12-29T12:00:01Z"}
position:
  round: 3
  start: ana
  king: galicia
  cards: [move-any-three, veto, score-fives, power-card-back, king]
  scoreboards: {}
  board:
    granada: {ana: 2, ben: 2}
    aragon: {cy: 2}
    castillo: {ana: 1, ben: 1}
  players:
    ana: {score: 0, home: granada, court: 7, province: 20, hand: [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}
    ben: {score: 0, home: sevilla, court: 7, province: 20, hand: [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}
    cy: {score: 0, home: aragon, court: 7, province: 21, hand: [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}
  used: {}
  steps:
    - {do: power}
    - {do: disk}
    - {do: end-round}
held:
  - {"player": "ana", "header": {"version": 1, "game": "461611972f56e28c44a8a31cf7bf2c1382eccd9df2d7286af121df2a3c0ba39b", "player": "ana", "head": "a09db7eb356e608ced61f5075e3d8f7dfbd50b4c033c2bbd6e669f8142ffded7", "by": "plain", "time": "2026-12-25T12:00:03.000000Z", "commitments": ["23P5J9B1L8MgIZv15pgdYt0V9um/xKILg9io6JbIT9w", "DhqT4f2z0Kdtw7c8YS7Sa6czqSh8b5sElsFbzrgy2V8", "HpgVijXN9qL6NnRK1JYEOBtGcKpUWP3vnlu3lgTXPoY", "I+OfGe3dORgzsI4lG4vnzDeJNZnmcMXIT7yfu7ZWqGY", "JXGkbroMkY5oCsSLbVkmSZvSDodFJNJyTnoZrxXUFY8", "e0EGfU9Rx2h1FiPXHWjvT7LcN202l/2xQN5R97a75EA", "tl90FmJmgJr3FxVXU0AfGEHeUfrIhuk22oVpw4+OmPo", "wXCU3fdlkL4855juyJGuk/syyEOMPMORL+/6C8uMes8"]}, "box": "5KK5J5xgNY2kplrDL4YTC2A/jf5ORz6Odv2eaeXmrnue7iCVcNariErAQPca4OJko2edBGlfSXr3PZ95Vy/msS5WHzx6lJQhFRG7pLXJXaXojj7Rd+ujg9xGTZSgwNUm9lo2Bc/jKdKCbzA3qj3WB5VwwXOq9I9dQpV2uWN/ovScU8Fo4fj/IqQL2lBnWYgLk76lxCIdNNR2hAvGyipUnc0Itbrn5tLJxu2WiaCU2uxOpVLLxC8meU4yovRmqarRZ1e0Ttl8JrkyHBX7csTAYYcaNIpEHEhaApkFzpvi6zwrMYBtTagDhs6v8I0cc46QDAJrNSg0U9Vy/xgVMaYMrG+KqTHFfOi0p/Eh4kkgMAwgpcihMxosO8ZHCo6KHRNzf2+8gD0Nv5qjsoqAXV5sFQdHgr4Zkdmudb+DkVCohrnWX2msWvAvl17aw9XRmPY2m8pdxXWysYtg0s6tgv+fbxtiVvMYgimQF/OPidUEnIUny5NfaMK2bblz/Tbhl1RPkbD8F0fX7krNldQMLv5vNds08essBRWR+2jNuphC5CRYbYwbhLBujSJvJzw3ql3zwV/mJ5GOOyx4bnfscHmkRVEV++c/e6IpA+BLljZvn4S/sJTWJTipceR4A0KNU4SMw/qEIks5RlIz4xJarwUCYVHjpMwTfJOzu2KhROLBtyLoL3uROAw3XnW1B7bafn58bEJPVL/5NFOpH1SfrgAj5hH+YUmX+WIs5KudMM9Rc4n2fNwBRl5C+nUUS6iVlKfkmLe0MQodnMdQ8Cgsu2j4bhk/7hXgLoH3RM9pZoppF8491He5lzdhYASJeri1qAwH9ppa7n4VuA42YW1Azko3AELL1gPb9N7Hzi39zuFJhsbb0WNySJ+YqbLh6548E5t4ZqjRoNDcVN252606AhfXgB9kX0tv1brGCZJ/xowqTf4Ck377aVdG4XF1ZCc86xGpncP31Hn4CRExV8pZXwgwluJ9OVW51+EmLQLnqfZzyC/3wyt6FBxWL23xFilVppT/z21Iiu4pVKD0VEPhw9dPhNTQx+EwEj6UH674OfBNKSOtwnZC60ErlqDBxI0QHpEQYzMiwYOkUwfberfUY2D6xpoR38GAHn5Nfr+3jH9gCGVUuILOyWWCum0WuNnFfo4qVk8VVtXhoO9X006WGxwpH8gOUb84fCA/ZpBsdYnU3tS2H2qelgxgaGYMTnCSXGyOoaT89o4bI2x0POHAaCkJ+THbDuvAZ7tco9FbHGQVpigXi9xEW9vrnmJ3AtNwvQX8pJoSiW9+KGie8MmtuUqTVEJYAgAEbxOnrGEg6m/bcxfJmeMH0D3QE6GZiqQmq5piXSkcfbE5lBi9b6PUVWhqkvrAzC8B1lLLpo36QJq2634NlouB28i2Q7k89kDQ7MKHrQfH2/xGQZ98I53ZEENpqg", "signature": "dSKm4oZbidnXN/271aIf/J5bnceb44FEr9f2I+3k/H3EY9x5RZwUW8ChT4ys1S3yREzN6YN+k2/217NZQsUNAg"}
inputs:
  - "jfihx7ab7cyc sesm627cmkjq"
  - "y4wyplxjien6"
  - "dxgqzg44loqs jg4vlhkdc6wu jzh4fj26ssir"
signature: "0uCnVOmOQMRKCVEHh7rnfEj1xY0vKe3k4jTIt8FnzSpEz+IPXP5X1hm0i75HGUhmTvU139XnGGvmMbWUCElTCA"
record:
  - {"step": 0, "type": "new", "format": 1, "name": "frozen", "rules": "el-grande", "options": {"rounds": 9, "power": "sealed", "veto": "on", "castillo": "open", "deadline": "4d"}, "players": [{"name": "ana"}, {"name": "ben", "key": null}, {"name": "cy"}], "position": {"round": 3, "start": "ana", "king": "galicia", "cards": ["move-any-three", "veto", "score-fives", "power-card-back", "king"], "scoreboards": {}, "board": {"granada": {"ana": 2, "ben": 2}, "aragon": {"cy": 2}, "castillo": {"ana": 1, "ben": 1}}, "players": {"ana": {"score": 0, "home": "granada", "court": 7, "province": 20, "hand": [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}, "ben": {"score": 0, "home": "sevilla", "court": 7, "province": 20, "hand": [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}, "cy": {"score": 0, "home": "aragon", "court": 7, "province": 21, "hand": [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}}, "used": {}, "steps": [{"do": "power"}, {"do": "disk"}, {"do": "end-round"}]}, "moderator": "pbem12ouw6vmderxvyqz3yokhqt6x5wgjyziu3smwr4xtvtyb26oalsu5qa45iz33sflabd3xzae33edlqrpolxxygrnxfai4qh24whizoni", "chain": {"nonce": "32a4b4246984a410066f0956e1c17b0c", "end": "4af439fb5e033f371a920221cb3c13906d910542917a1d9dfb7292d72093678a"}, "time": "2026-03-27T12:00:00Z", "revision": 1, "hash": "461611972f56e28c44a8a31cf7bf2c1382eccd9df2d7286af121df2a3c0ba39b"}
  - {"step": 1, "type": "join", "player": "ben", "header": {"game": "461611972f56e28c44a8a31cf7bf2c1382eccd9df2d7286af121df2a3c0ba39b", "head": "461611972f56e28c44a8a31cf7bf2c1382eccd9df2d7286af121df2a3c0ba39b", "key": "pbem1tfw3bxvuoqwsz3d7xx3rjx3nmj5kxmdhpk7lm4awm3vjw5ulisz6ths6theij3wlbz6f45jvtrqq5wzfbjhg6kjqyhju6uipntmkeri", "player": "ben", "time": "2026-03-27T12:00:00.000000Z", "value": "47273fc72e063d14d86c83def0543b5dbb722b33ca311e67db5ef518f3b4cee2", "version": 1}, "signature": "m7TALzdaJteOfk4TA7QKUlmGs26mqg9oDxReqCJ5CreOt40R0e9hc9UDZadmx8lXHHiTXQWJ7uOGZHiyT5eGBQ", "time": "2026-12-25T12:00:01Z", "hash": "a09db7eb356e608ced61f5075e3d8f7dfbd50b4c033c2bbd6e669f8142ffded7"}
  - {"step": 2, "type": "replace", "player": "cy", "seat": {"name": "cy"}, "why": "", "person": "Nina", "time": "2026-12-25T12:00:01Z", "hash": "104583134d04c74eddc5389fb40be1f388421d9b2892b1bd533bdbaa0e499b07"}
