"""Numbers as words. `NUMBERS` and `MISHEARD` are fixed."""

from aforesaid.english import word_set

UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ROMAN = {"ii": 2, "iii": 3, "iv": 4, "vi": 6, "vii": 7, "viii": 8, "ix": 9, "xi": 11, "xii": 12, "niner": 9}
_RANKS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"

CARDINALS = {word: str(value) for value, word in enumerate(("zero", *UNITS, *_TEENS.split()))} | {
    tens: f"{digit}0" for digit, tens in enumerate(TENS, start=2)
}
_COMPOUNDS = {
    f"{tens}{gap}{unit}": CARDINALS[tens][0] + CARDINALS[unit] for tens in TENS for unit in UNITS for gap in " -"
}
NUMBERS = CARDINALS | {word: str(value) for word, value in _ROMAN.items()} | _COMPOUNDS
ORDINALS = {word: str(value) for value, word in enumerate(_RANKS.split(), start=1)}
MISHEARD = {"1": ("won",), "2": ("to", "too"), "4": ("for",), "8": ("ate",)}
COUNTED = word_set("floor storey story class hand aid degree")  # "the first floor flat" is not the first flat
QUANTITIES = word_set("around over under only least almost nearly plus minus times point half approximately")

# Picking from a list, whose places count from 0. Fixed.
LAST = -1
PLACES = {"former": 0, "top": 0, "middle": 1, "latter": LAST, "last": LAST, "final": LAST, "other": 1} | {
    word: place
    for words in (list(ORDINALS)[:7], ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th"), "1234567")
    for place, word in enumerate(words)
}
BEFORE_A_NUMBER = ("number", "option", "step", "item", "point", "day")
BETWEEN_ITEMS = ("and", "or", "vs", "vs.", "versus")
