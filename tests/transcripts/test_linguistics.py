"""CHAT, ELAN and TextGrid."""


def test_chat_keeps_what_was_heard(read):
    text = (
        "@UTF8\n@Begin\n@Participants:\tCHI Target_Child\n*CHI:\t&-um <get the> [/] get\n"
        "\tit [=! laughs] . \x151200_3400\x15\n"
        "%com:\tpoints\n*CHI:\t0 .\n@End\n"
    )
    [turn] = read(text)[0].turns
    assert (turn.speaker, turn.text, turn.start_time, turn.end_time) == ("CHI", "um get the get it .", 1.2, 3.4)


def test_chats_events_compounds_and_prosody(sure):
    assert sure("@Begin\n*MOT:\t&=laughs Mr_Lee has ↑ice+cream no::w +...\n@End") == [
        "MOT|Mr Lee has ice cream now ..."
    ]


def textgrid(tiers):
    """Praat's short form, with a second for each interval."""
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 9, "<exists>", len(tiers)]
    for name, texts in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 9, len(texts)]
        lines += [part for second, text in enumerate(texts) for part in (second, second + 1, f'"{text}"')]
    return "\n".join(map(str, lines)) + "\n"


def test_an_aligners_words_are_joined_and_its_phones_left_out(sure):
    tiers = {"Ana - words": ["is", "sp", "it", ""], "Ana - phones": ["IH1", "Z"], "Ben - words": ["", "", "", "yes"]}
    assert sure(textgrid(tiers).encode("utf-16")) == ["Ana|is it", "Ben|yes"]


def test_any_letters_and_line_breaks_stay(sure):
    assert sure(textgrid({"Zoë": ["The café’s\nshut."]})) == ["Zoë|The café’s\nshut."]
    assert sure("@Begin\n*ZOE:\tthe café is shut .\n@End") == ["ZOE|the café is shut ."]


def test_tiers_that_are_left_out_are_named_and_can_be_chosen(said, sure, doubts, refusal):
    text = textgrid({"Ana": ['Is ""it"" back?'], "comments": ["", "She is at the door."]})
    assert said(text) == ['Ana|Is "it" back?']
    assert "'comments'" in doubts(text)[0]
    assert len(sure(text, text_column="Ana, comments")) == 2
    assert "'Ana', 'comments'" in refusal(text, text_column="Ben")


def test_elan_finds_the_words_below_a_tier_of_ids(read, refusal):
    def below(name, text):
        return (
            f'<TIER TIER_ID="{name}" PARENT_REF="ref@Ana" LINGUISTIC_TYPE_REF="t"><ANNOTATION>'
            f'<REF_ANNOTATION ANNOTATION_ID="{name}" ANNOTATION_REF="a"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>'
            "</REF_ANNOTATION></ANNOTATION></TIER>"
        )

    text = (
        '<ANNOTATION_DOCUMENT><TIME_ORDER><TIME_SLOT TIME_SLOT_ID="t0" TIME_VALUE="500"/>'
        '<TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="900"/></TIME_ORDER><TIER TIER_ID="ref@Ana" LINGUISTIC_TYPE_REF="r">'
        '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a" TIME_SLOT_REF1="t0" TIME_SLOT_REF2="t1">'
        "<ANNOTATION_VALUE>talk.001</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>"
        f"{below('ft@Ana', 'Ist es da?')}{below('tx@Ana', 'Is the café&apos;s R&amp;D back?')}</ANNOTATION_DOCUMENT>"
    )
    assert [(turn.speaker, turn.text, turn.start_time) for turn in read(text)[0].turns] == [
        ("Ana", "Is the café's R&D back?", 0.5)
    ]
    assert "ELAN" in refusal(text[:300])


def test_chats_shortened_and_unheard_words(sure):
    assert sure("@Begin\n*CHI:\txxx (be)cause it fell .\n*CHI:\twww .\n@End") == ["CHI|because it fell ."]
