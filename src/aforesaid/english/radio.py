"""Radio procedure. All is fixed."""

from aforesaid.english import word_set

SPELLING = {
    word[0]: word
    for word in word_set(
        """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec
        romeo sierra tango uniform victor whiskey xray yankee zulu"""
    )
}
SIGNALS = word_set("roger wilco affirmative")  # hardly said but on the radio
ACKNOWLEDGEMENTS = word_set("roger wilco copy copied affirmative affirm negative received understood acknowledged")
PROCEDURE = ACKNOWLEDGEMENTS | word_set("over out break mark standby mayday correction disregard understand")
GIVEN_NAMES = word_set("mike charlie victor oscar juliet")  # in a label, these spell no letter
BETWEEN_CALLS = word_set("from for to this is ,")
LINKS = BETWEEN_CALLS - {","} | word_set("it 's calling here and")  # between two names in a call
