"""Typed logs and Markdown, and above all which colons make a speaker."""

import pytest

BOTH = ["Ana|Is it back?", "Ben|It is."]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: {text}\n",
        "{name} : {text}\n",
        "{name}:{text}\n",
        "  {name}:\t{text}\n",
        "{name}:\n{text}\n\n",
        "- {name}: {text}\n",
        "1. {name}: {text}\n",
        "> {name}: {text}\n",
        "[{name}]: {text}\n",
        "**{name}**: {text}\n\n",
        "- **{name}:** {text}\n",
        "__{name}:__ {text}\n",
        "*{name}:* {text}\n",
        "\x1b[32m{name}\x1b[0m: {text}\n",
    ],
)
def test_ways_to_write_a_label(layout, said):
    assert said(layout.format(name="Ana", text="Is it back?") + layout.format(name="Ben", text="It is.")) == BOTH


@pytest.mark.parametrize("layout", ["[{}] {}\n", "## {}\n\n{}\n\n", "**{}**\n{}\n\n"])
def test_marked_names_need_no_colon_if_they_recur(layout, said):
    pairs = [("Ana", "Is it back?"), ("Ben", "It is.")] * 2
    assert said("".join(layout.format(*pair) for pair in pairs)) == BOTH * 2


@pytest.mark.parametrize(
    "layout",
    [
        "{time} {name}: {text}\n",
        "({time}) {name}: {text}\n",
        "00:{time} - {name}: {text}\n",
        "[{time}]\n{name}: {text}\n\n",
        "{time}\n{name}: {text}\n\n",
        "{name} [{time}]: {text}\n",
        "{name} {time}: {text}\n",
        "{name} ({time}):\n{text}\n\n",
        "{name}: [{time}] {text}\n",
        "**{name}** ({time}): {text}\n",
        "**{name} ({time}):** {text}\n",
        "**[{time}] {name}:** {text}\n",
        "[{time}] **{name}:** {text}\n",
        "- [{time}] {name}: {text}\n",
        "[{time}.000 --> 09:00.000]  [{name}]: {text}\n",
        "{name} {time}\n{text}\n\n",
        "**{name}** {time}\n{text}\n\n",
    ],
)
def test_ways_to_write_a_time(layout, read, said):
    text = layout.format(time="00:04", name="Ana", text="Is it back?")
    text += layout.format(time="01:05", name="Ben", text="It is.")
    assert said(text) == BOTH
    assert [turn.start_time for turn in read(text)[0].turns] == [4, 65]


@pytest.mark.parametrize(
    "name",
    [
        *("stokes", "spk_0", "SPEAKER_00", "john smith", "Lee, Ann [EU]", "Sam (he/him)", "Ann Page", "THE COURT"),
        *("Ludwig van Beethoven", "O'Neil", "Fire chief", "Q", "A", "Me", "1", "李明", "ana@example.org", "Will"),
        *("Prof. Dr. Anna Schmidt", "Engine 7", "Speaker #2", "+44 7700 900123", "Ann's iPhone", "Mom & Dad"),
    ],
)
def test_names_that_speak_once(name, said):
    assert said(f"Ana: Is it back?\n{name}: It is.\nAna: Good.") == [BOTH[0], f"{name}|It is.", "Ana|Good."]


@pytest.mark.parametrize(
    "line",
    [
        *("Note: it was late.", "10:30 is when it left.", "https://example.org/a has it.", "PS: call me."),
        *("Here is the thing: it broke.", "She said: no.", "Good news: it works.", "C:\\temp has it."),
        *("Step 1: open it.", "The ratio is 3:1 now.", "std::map is slow.", "Quick question: is it ours?"),
    ],
)
def test_colons_that_make_no_speaker(line, read):
    [dialogue] = read(f"Ana: I looked at it.\n{line}\nBen: I see.\nAna: Yes.")
    assert dialogue.speakers == ("Ana", "Ben")
    assert dialogue.turns[0].text.split() == f"I looked at it. {line}".split()


@pytest.mark.parametrize(
    "rest", ["catch: it leaks.", "Maria: she has it.", "Acme Corp: they sent it.", "spare parts: Bolts and nuts."]
)
def test_a_wrapped_line_makes_no_speaker(rest, said):
    first = "We talked it over at length yesterday with"
    assert said(f"Ana: {first}\n{rest}\nBen: I see.\nAna: Yes.")[0] == f"Ana|{first} {rest}"


def test_unpunctuated_lower_case_speech(said):
    text = "ana: so i sent the drone in and\nben: is it back\ncy: not yet"
    assert said(text) == ["ana|so i sent the drone in and", "ben|is it back", "cy|not yet"]
    assert said(text.replace("ana", "Ana").replace("ben", "Ben").replace("cy", "Cy"))[1] == "Ben|is it back"


def test_an_interruption_is_a_turn(said):
    assert said("Ana: I was going to send it to the\nBen: Wait.\nAna: What?")[1] == "Ben|Wait."


@pytest.mark.parametrize(
    "text",
    [
        *("Hello", "Tom left. He was tired.", "He said: go home.", "Remember: buy milk", "10:30 is fine."),
        *("[laughs] That was close.", "{sighs} Fine.", "<b>Hi</b> there", "42", "Yes, text me"),
    ],
)
def test_text_without_speakers_is_kept_as_it_is(text, said):
    assert said(text) == [f"None|{text}"]


def test_paragraphs_without_speakers_are_turns(said):
    text = "The pump came on Monday and we took\nit to the shed.\n\nVerdict: it leaks.\n\nWe sent it back."
    assert said(text) == [
        "None|The pump came on Monday and we took it to the shed.",
        "None|Verdict: it leaks.",
        "None|We sent it back.",
    ]


def test_a_title_block_is_not_speech(read, said):
    text = "Weekly call\n===========\nDate: 14 March 2024\nAttendees: Ana, Ben\n\nAna: Is it back?\nBen: It is."
    assert said(text) == BOTH
    assert read(text)[0].meta == {"header": "Weekly call\nDate: 14 March 2024\nAttendees: Ana, Ben"}
    assert said("---\ntitle: Call\nauthor: Cy\n---\n# Call\n\nAna: Is it back?\n\n## Later\n\nBen: It is.") == BOTH
    assert said("Interview: the drone\n\nAna: Is it back?\nBen: It is.") == BOTH


def test_speech_above_the_first_name_is_kept(said):
    assert said("Hello? Anyone there?\nAna: Is it back?\nBen: It is.") == ["None|Hello? Anyone there?", *BOTH]


def test_markdown_keeps_its_structure_and_loses_its_marks(said):
    text = (
        "**Ana:** See [the *new* plan](https://example.org) \\[laughs\\].\n\nPlan B: wait.\n- a_b_c\n- two\n\n"
        "**Note:** soon.\n\n**Ben:** Run:\n```\nName: *x*\n```"
    )
    assert said(text) == [
        "Ana|See the new plan [laughs].\n\nPlan B: wait.\n- a_b_c\n- two\n\nNote: soon.",
        "Ben|Run:\n```\nName: *x*\n```",
    ]


def test_plain_text_keeps_every_character(said):
    text = "“Café”  *x* <b>&amp;</b> \x1b[31m👩‍🚒"
    assert said(f"Ana: {text}\nBen: Yes.")[0] == f"Ana|{text}"


def test_log_fields_and_subscripts_are_not_speech(said):
    text = "[00:00:00:03]\n_page : 1\nCC: O<sub>2</sub> is\n    good.\n\n[00:00:00:09]\nC: Roger.\n_extra : HAWAII"
    assert said(text) == ["CC|O2 is good.", "C|Roger."]


def test_whispers_console_output(read):
    [dialogue] = read("[00:00.000 --> 00:02.000]  The pump came\n[00:02.000 --> 00:03.500]  on Monday.\n")
    [turn] = dialogue.turns
    assert (turn.speaker, turn.text, turn.start_time, turn.end_time) == (None, "The pump came on Monday.", 0, 3.5)


def test_one_speaker_however_the_name_was_saved(read):
    assert read("Renée B: Hi.\nRene\u0301e\xa0B: Hello.")[0].speakers == ("Renée B",)


@pytest.mark.parametrize("layout", ["{} - {}\n", "{}> {}\n", "{}\n{}\n\n", "[10:30 AM] {}\n{}\n", "7 {}: {}\n"])
def test_scripts_without_plain_labels(layout, said):
    pairs = [("Ana", "Is it back?"), ("Ben", "It is.")] * 2
    assert said("".join(layout.format(*pair) for pair in pairs)) == BOTH * 2


def test_questions_and_answers(said):
    assert said("Q. Is it back?\nA. It is.\nQ. When?") == ["Q|Is it back?", "A|It is.", "Q|When?"]


@pytest.mark.parametrize(
    "text",
    [
        "Yeah\nso I went there\nRight\nand it was shut\nYeah\nso I left",
        "We drove all day.\nParis - it was lovely.\nThen we slept.\nRome - too hot.\nWe left.\nWe ate.\nParis - again.",
    ],
)
def test_prose_is_no_script(text, read):
    [dialogue] = read(text)
    assert not dialogue.speakers
    assert " ".join(turn.text for turn in dialogue.turns).split() == text.split()


@pytest.mark.parametrize(
    "title",
    [
        "Team Sync: Budget Review",
        "Weekly call: 14 March",
        "Meeting: Weekly\nHost: Ana\nLocation: Room 4",
        "Recorded on 14 March 2024.\nInterviewer: Ana Lee\nInterviewee: Ben Ortiz",
    ],
)
def test_titles_that_look_like_turns(title, read, said):
    text = f"{title}\n\nAna: Is it back?\nBen: It is."
    assert said(text) == BOTH
    assert read(text)[0].meta == {"header": title}


@pytest.mark.parametrize("first", ["Host: Welcome", "Host: Welcome back, all", "Cy: Good Morning"])
def test_a_first_turn_is_no_title(first, said):
    assert said(f"{first}\n\nAna: Is it back?\n\nBen: It is.") == [first.replace(": ", "|"), *BOTH]


@pytest.mark.parametrize(
    "answer", ["Sure.\n\nPython: Easy.\n\nRust: Fast.", "Sure.\n1. Python: Easy.\n2. Rust: Fast.\n3. Go: Plain."]
)
@pytest.mark.parametrize("label", ["{}:", "**{}:**", "## {}\n"])
def test_an_assistants_lists_make_no_speakers(label, answer, said):
    pairs = [("User", "Compare them."), ("Assistant", answer), ("User", "Thanks.")]
    text = "\n\n".join(f"{label.format(name)} {text}" for name, text in pairs)
    assert said(text) == [f"{name}|{text}" for name, text in pairs]


def test_a_heading_inside_a_turn_is_kept(said):
    assert said("**Ana:** Two things.\n\n### Cost\n\n> Low.\n\n## Later\n\n**Ben:** Good.") == [
        "Ana|Two things.\n\nCost\n\nLow.",
        "Ben|Good.",
    ]


def test_a_heading_word_that_keeps_speaking_is_a_speaker(read):
    assert read("Ana: Well?\nSubject: I left.\nAna: Why?\nSubject: It rained.")[0].speakers == ("Ana", "Subject")
    assert read("Ana: See\nLink: https://a.org\nBen: And\nLink: https://b.org")[0].speakers == ("Ana", "Ben")


def test_directions_and_capitals_make_no_second_speaker(read):
    text = "Ana (smiling): Hi.\nAna (Acme): Hello.\nANA: Oh.\nAna: Yes.\nAna: No."
    assert read(text)[0].speakers == ("Ana", "Ana (Acme)")


def test_times_in_plain_seconds(read):
    [dialogue] = read("[0.00s -> 3.52s] Ana: Is it back?\n[3.60 - 5.00] Ben: It is.")
    assert [(turn.speaker, turn.start_time, turn.end_time) for turn in dialogue.turns] == [
        ("Ana", 0, 3.52),
        ("Ben", 3.6, 5),
    ]


def test_a_name_cut_by_wrapping_makes_no_speaker(read):
    text = "Ana: What did you all watch on the long\nflight home?\n"
    text += "Ben: The film that we saw was called Star\nWars: A New Hope.\n"
    assert read(text + "Ana: Oh.\nBen: Yes.")[0].speakers == ("Ana", "Ben")


@pytest.mark.parametrize("mark", ["\u200e", "\u200f", "\u202a", "\u2068"])
def test_direction_marks_are_no_part_of_a_name(mark, said):
    assert said(f"{mark}Ana: Is it back?\n{mark}Ben\u202c: It is.\nAna: Is it back?") == [*BOTH, BOTH[0]]
