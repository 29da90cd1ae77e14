"""Depositions, hearings and earnings calls."""

import pytest

PAGES = [
    [
        "IN THE DISTRICT COURT",
        "APPEARANCES:",
        "FOR THE PLAINTIFF: Ana Marsh",
        "",
        "EXAMINATION",
        "BY MS. MARSH:",
        "{Q}Did you inspect the kiln on May",
    ],
    [
        "4, when it arrived?",
        "MR. OSEI:  Objection.",
        "{A}Yes.  It was bent.",
        "(Exhibit 1 was marked for",
        "identification.)",
        "BY MS. MARSH:",
        "{Q}Who saw it?",
    ],
    ["{A}My brother.", "A Ford was outside.", "REPORTER'S CERTIFICATE", "I certify that this is true.", "", "", ""],
]


@pytest.mark.parametrize("marks", [{"Q": "Q.  ", "A": "A.  "}, {"Q": "Q    ", "A": "A    "}, {"Q": "Q ", "A": "A "}])
@pytest.mark.parametrize(
    "layout", ["{n:2}   {text}", "·{n}· · {text}", "10:04:{n:02}  {n}  {text}", "{n} {text}      10:04:{n:02}"]
)
def test_a_deposition_with_its_pages(layout, marks, read, sure):
    text = "".join(
        f"{page + 11:>60}\n\n"
        + "".join(layout.format(n=n + 1, text=line.format(**marks)) + "\n\n" for n, line in enumerate(lines))
        + "       Acme Reporting, at your service (555) 010\n\f"
        for page, lines in enumerate(PAGES)
    )
    assert sure(text) == [
        "Q|Did you inspect the kiln on May 4, when it arrived?",
        "MR. OSEI|Objection.",
        "A|Yes. It was bent.",
        "Q|Who saw it?",
        "A|My brother. A Ford was outside.",
    ]
    meta = read(text)[0].meta
    assert meta["header"].startswith("IN THE DISTRICT")
    assert meta["footer"].endswith("is true.")


def test_an_argument_in_court(sure):
    lines = [
        "P R O C E E D I N G S",
        "CHIEF JUSTICE LEE: We will hear it.",
        "ORAL ARGUMENT OF BEN OSEI",
        "MR. OSEI: It is",
        "bent.",
    ]
    text = "\n".join(f"{n + 1} {line}" for n, line in enumerate(lines))
    assert sure(text) == ["CHIEF JUSTICE LEE|We will hear it.", "MR. OSEI|It is bent."]


def test_a_committee_hearing(sure):
    text = (
        "                KILNS AND THE LAW\n\n    The Committee met at 10 a.m.\n"
        "    The Chairman. We will come to order. I thank \nMr. Osei. He came far.\n\n[[Page 2]]\n\n"
        "    Please begin.\n    [The prepared statement of Mr. Osei \nfollows:]\n\n          STATEMENT OF BEN OSEI\n\n"
        "    Mr. Osei. Thank you.\n    Senator Van Dyke [presiding]. Why?\n"
        "    Mr. LEE of Texas. I object.\n    The Chairman. Noted.\n"
    )
    assert sure(text) == [
        "The Chairman|We will come to order. I thank Mr. Osei. He came far.\n\nPlease begin.",
        "Mr. Osei|Thank you.",
        "Senator Van Dyke|Why?",
        "Mr. LEE of Texas|I object.",
        "The Chairman|Noted.",
    ]


def test_prose_about_titled_people_is_no_hearing(read):
    assert not read("Mr. Smith. That was his name.\nHe left.\nDr. Jones. That was hers.")[0].speakers


@pytest.mark.parametrize(
    ("operator", "heading"),
    [
        ("Operator", "{name} -- {job}"),
        ("Operator", "A - {name}"),
        ("**Operator**", "**{name}** -- *{job}*"),
        ("Operator", "{name}\n{job}"),
        ("-----\nOperator    [1]\n-----", "-----\n{name},  Kilnworks Inc. - {job}   [2]\n-----"),
        ("Operator:", "{name}:"),
    ],
)
def test_earnings_calls(operator, heading, read, sure):
    ana = heading.format(name="Ana Reyes", job="Chief Executive Officer")
    ben = heading.format(name="Ben Osei", job="Harbour Bank -- Analyst" if "--" in heading else "Research Analyst")
    blocks = [
        *("Kilnworks (KLN) Q3 2024 Earnings Call", "Corporate Participants", "Ana Reyes - CEO", "Prepared Remarks:"),
        *(operator, "[Operator Instructions] Please begin.", ana, "Thank you.", "Sales rose.", "Questions & Answers:"),
        *(ben, "Will it last?", ana, "Yes.", "Duration: 5 minutes", "Call participants:", ana),
    ]
    text = "\n\n".join(blocks)
    assert [" ".join(turn.split()) for turn in sure(text)] == [
        "Operator|[Operator Instructions] Please begin.",
        "Ana Reyes|Thank you. Sales rose.",
        "Ben Osei|Will it last?",
        "Ana Reyes|Yes.",
    ]
    assert read(text)[0].meta["footer"].startswith("Duration")


def test_a_depositions_appearances_and_oaths_are_not_speech(sure):
    lines = [
        *("THE VIDEOGRAPHER:  Cy Lee", "A. Reyes, Notary", "MR. OSEI:  Call her.", "ANA REYES,"),
        *(
            "having been duly sworn, testified",
            "as follows:",
            "Q.  What did you see?",
            "A.  I saw Exhibit",
            "A. It fell.",
        ),
    ]
    assert sure("".join(f"{number:2}   {line}\n" for number, line in enumerate(lines, start=1))) == [
        "MR. OSEI|Call her.",
        "Q|What did you see?",
        "A|I saw Exhibit A. It fell.",
    ]


def test_what_follows_a_hearings_adjournment_is_not_speech(sure):
    text = (
        "    The CHAIR. Is it bent?\n    Dr. St. John. It is.\n    [Whereupon, the Committee\nwas adjourned.]\n"
        "    Questions were sent in.\n"
    )
    assert sure(text) == ["The CHAIR|Is it bent?", "Dr. St. John|It is."]


def test_a_known_speaker_on_a_call_may_answer_in_a_bare_word(sure):
    lines = ["Prepared Remarks:", "Operator", "Go on.", "Ana Reyes -- CEO", "It sold.", "Unknown speaker", "Why?"]
    assert sure("\n".join([*lines, "Ana Reyes -- CEO", "Price"]))[-2:] == ["Unknown speaker|Why?", "Ana Reyes|Price"]


@pytest.mark.parametrize("mark", [".  ", ". ", "    "])
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Did you write to\nA. J. Marsh that day?", "Yes."),
        ("Did you write to Mr.\nA. Marsh that day?", "Yes."),
        ("Here is a letter.\nA. J. Marsh wrote it, correct?", "Yes."),
        ("Look at Exhibit\nA. Do you see it?", "Yes."),
        ("Who wrote it?", "It was\nQ. T. Marsh, I think."),
        ("Who wrote it?", "J. Marsh."),
        ("And you wrote to --", "J. Marsh, or\nA. J. Marsh."),
        ("And you wrote it", "Yes."),
    ],
)
def test_a_line_that_wraps_onto_an_initial_starts_no_speech(question, answer, mark, sure):
    turns = [("Q", "Ready?"), ("A", "Yes."), ("Q", question), ("A", answer), ("Q", "Why?"), ("A", "To ask.")]
    lines = "\n".join(f"{speaker}{mark}{text}" for speaker, text in turns).split("\n")
    written = "\n".join(f"{n + 1}  {line}" for n, line in enumerate(lines))
    assert sure(written) == [f"{speaker}|{' '.join(text.split())}" for speaker, text in turns]


def test_an_answer_above_the_first_question_is_warned_of(doubts):
    [doubt] = doubts("1  A. Its door was bent.\n2  Q. Who sent it back?\n3  A. I did.\n4  Q. When?\n5  A. Today.\n")
    assert "line 1: 'A. Its door was bent.'" in doubt


def test_a_name_from_the_roster_starts_a_speech_below_an_unfinished_line(sure):
    welcome = "Welcome to the third quarter call, and I will now hand over to our host"
    text = f"Company Participants\nAna Reyes - CEO\nOperator\n{welcome}\nAna Reyes\nThank you. It sold well.\n"
    assert sure(text) == [f"Operator|{welcome}", "Ana Reyes|Thank you. It sold well."]


def test_a_deposition_with_colour_codes(sure):
    text = (
        " \x1b[32m1   Q. Did you inspect it?\x1b[0m\n 2   \x1b[1mA.\x1b[0m Yes.\n"
        " 3   Q. The \x1b[01;31m\x1b[Kkiln\x1b[m\x1b[K?\n 4   A. That too.\n"
    )
    assert sure(text) == ["Q|Did you inspect it?", "A|Yes.", "Q|The kiln?", "A|That too."]
