"""Text that positions often have, which deflate is given beforehand so that links are short.

It is part of the link's format: to change it, raise `FORMAT` in web/page/fragment.py.
"""

_EL_CABALLERO = (
    '[["el-caballero-expansion",1,{"power":"open"}[["el-caballero",1,{"power":"sealed"},'
    '{"faces":[[1,2,3,4],[5,6,7,8]],"incomes":[7,6,6,5,5,4,4,3,3,2,2,1,0],"tiles":{"LLLL":3,'
    '"LLLLg":1,"LLLW":6,"LLLWf":2,"LLLWg":2,"LLWW":6,"LLWWf":3,"LLWWg":3,"LWLW":5,"LWLWg":1,'
    '"LWWW":6,"LWWWf":3,"LWWWg":3,"WWWW":2,"WWWWf":2}}],[["'
    '{"cards":{"-1,-1":{"alcalde":"-1,1":{"castillo":true,"facing":"E1","owner":"'
    '"},"-2,0":{"facing":"N4","owner":"","ships":["N"]},"0,-1":{"facing":"S4","grande":true,'
    '"owner":"","ships":["E","S"]},"1,-2":{"facing":"W1","owner":"","ships":["W"]},"2,'
    '"}},"display":["LLLL","LLLW","LLWW","LWLW","LWWW"],"played":{"'
    '},"tiles":{"-1,-1":"WLLL","-1,0":"WWLL","-1,1":"LWWL","-1,2":"WLWL","-2,-1":"LLWL","-2,0":'
    '"LWLL","-2,1":"WWWL","0,-1":"WLLW","0,-2":"WWLW","0,0":"WLWW","0,1":"WWWWf","0,2":"LLLLg",'
    '"1,-1":"LLWWg","1,0":"LWWWf","1,1":"WWLLf","1,2":"WLLWg","2,-1":"LLLWf","2,0":"LWLW","2,1":"'
)
_EL_GRANDE = (
    '[["el-grande-1995",1,{"castillo":"hidden","power":"open","rounds":6,"veto":"off"},null],'
    '[["el-grande",1,{"castillo":"open","power":"sealed","rounds":9,"veto":"on"},null],[["'
    '{"board":{"aragon":{"},"castilla-la-nueva":{"},"castilla-la-vieja":{"},"castillo":{"},'
    '"cataluna":{"},"galicia":{"},"granada":{"},"pais-vasco":{"},"sevilla":{"},"valencia":{"'
    '}},"cards":["","king"],"king":"","home":"","power":1,"province":1,"took":1,"vetoes":['
    '"returned":[{"among":[,"scoreboards":{},"start":"[8,4,0][4,0,0]{"do":"disk"},'
    '"used":{"1":["move-any-three","move-any-four","move-foreign-three","move-own-four",'
    '"move-two-and-two","move-five-from-region","move-own-from-region","place-two-anywhere",'
    '"own-from-region-or-two-anywhere"],"2":["veto","decay-all","decay-three","angry-king",'
    '"remove-one-each","secret-remove-all","secret-remove-two","score-region"],"3":['
    '"score-fours","score-fives","score-sixes-sevens","score-castillo","score-firsts",'
    '"score-most","score-fewest"],"4":["scoreboard","move-grande","power-card-back",'
    '"court-two","eviction","secret-scoring","royal-adviser"]}},'
)
_BOTH = (
    '@gmail.com","] My move (#},"players":{"":{"court":1,"hand":[1,2,3,4,5,6,7,8,9,10,11,12,13],'
    '"score":0}},"round":1,"start":"","steps":[{"do":"power"},{"do":"turn","player":"'
    '"},{"do":"end-round"}],"steps":[[{"do":"turn","player":"":{"court":[],"hand":[[],"score":['
)
DICTIONARY = (_EL_CABALLERO + _EL_GRANDE + _BOTH).encode()
# A link's tail has these too.
TAIL_WORDS = (
    b'{"do":"buy-castillo"},{"do":"move-ship","to":"{"do":"raise","number":{"do":"income"},'
    b'{"at":" N","do":"buy-ship"},{"at":"","do":"card","facing":"{"at":"","do":"tile","tile":"'
    b'{"allow":"{"veto":"[{"count":1,"from":"","owner":"","to":""}],"recruit":{"province":'
    b'":[{"card":"","first":"place","place":{"castillo":1},"special":"yes"}]}],[":[["'
)
