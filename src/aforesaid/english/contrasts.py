"""Words that tell one thing from another."""

from aforesaid.english import word_set

UNLIKE = word_set("other another different next last more same")
# Two things whose words are on different sides of one line are not the same thing.
_CONTRASTS = (
    "north northern, south southern",
    "east eastern, west western",
    "left, right",
    "port, starboard",
    "upper top upstairs, lower bottom downstairs",
    "front forward fore, rear back aft",
    "inner inside, outer outside",
    "near, far",
    "big large, small little",
    "long, short",
    "old, new",
    "older elder eldest oldest, younger youngest",
    "hot, cold",
    "main primary, backup spare secondary reserve",
    "inbound incoming upstream, outbound outgoing downstream",
    "red, blue, green, yellow, white, black, orange, grey gray silver, brown, purple",
    "male, female",
)
CONTRASTS = {
    word: (line.split(",")[0].split()[0], side.split()[0])
    for line in _CONTRASTS
    for side in line.split(",")
    for word in side.split()
}
