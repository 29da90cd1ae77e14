"""CSV and TSV."""

import pytest

BOTH = ["Ana|Hi", "Ben|Yes"]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("header", ["speaker,text", "Speaker Name,Message", "ROLE,content", "from,Utterance"])
def test_separators_and_headers(separator, header, said):
    assert said(f"{header}\nAna,Hi\nBen,Yes\n".replace(",", separator)) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nspeaker;text\nAna;Hi\nBen;Yes",
        "Transcript,\nExported 14 March, by Cy\n\nspeaker,text\nAna,Hi\n,\nspeaker,text\nBen,Yes,\n",
        "| Speaker | Text |\n|---|:--|\n| Ana | Hi |\n| Ben | Yes |",
        ",line,speaker,utterance,text\n0,1,Ana,1,Hi\n1,2,Ben,2,Yes",
        "Speaker:,Text:\nAna,Hi\nBen,Yes",
        "```tsv\ntext\tspeaker\nHi\tAna\nYes\tBen\n```",
    ],
)
def test_ways_to_save_a_table(text, said):
    assert said(text) == BOTH


def test_cells_stay_text(said):
    text = 'speaker,text\nNA,None\n42,42\n,"a\nb"\nAna,\n'
    assert said(text) == ["NA|None", "42|42", "None|a\nb"]


def test_unquoted_tsv(said):
    assert said('speaker\ttext\nAna\t"Go" he said\nBen\t"No') == ['Ana|"Go" he said', 'Ben|"No']


def test_a_column_groups_rows_and_the_others_are_kept(read):
    first, second = read("Call ID,start_ms,speaker,text,mood\nc1,500,Ana,Hi,glad\nc2,0,Cy,Oh,\nc1,1500,Ben,Yes,calm")
    assert (first.id, second.id, second.speakers) == ("c1", "c2", ("Cy",))
    assert [(turn.start_time, turn.meta) for turn in first.turns] == [(0.5, {"mood": "glad"}), (1.5, {"mood": "calm"})]


def test_a_plain_id_groups_rows_only_if_it_repeats(read):
    assert len(read("id,speaker,text\n1,Ana,Hi\n2,Ben,Yes")) == 1
    assert len(read("id,speaker,text\n1,Ana,Hi\n1,Ben,Yes\n2,Ana,Oh\n2,Ben,No")) == 2


def test_times_in_any_spelling(read):
    [dialogue] = read("start;speaker;text\n1.234,5;A;a\n01:02,5;B;b\n#REF!;A;c")
    assert [turn.start_time for turn in dialogue.turns] == [1234.5, 62.5, None]
    assert dialogue.turns[2].meta == {"time": "#REF!"}
    [dialogue] = read("Date,Time,Author,Text\n2024-03-14,09:00,A,a\n2024-03-14,09:02,B,b")
    assert dialogue.turns[1].start_time == 120


def test_options_settle_what_detection_cannot(read, said):
    text = "case,wer,was\n7,Ana,Hi\n7,Ben,Yes\n8,Ana,Oh"
    dialogues = read(text, speaker_column="wer", text_column="Was", id_column="case")
    assert [(dialogue.id, len(dialogue.turns)) for dialogue in dialogues] == [("7", 2), ("8", 1)]
    assert said("Ana\tHi\nBen\tYes", speaker_column="1", text_column="2") == BOTH
    assert said("mood,text\nglad,Hi\ncalm,Yes", speaker_column="none") == ["None|Hi", "None|Yes"]
    assert said("text\nHi\nYes", "one.csv") == ["None|Hi", "None|Yes"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("speaker,score\nAna,1\nBen,2", "--text-column"),
        ("Ana\tHi there\nBen\tYes", "--text-column"),
        ("wer,text\nAna,Hi\nBen,Yes", "--speaker-column"),
        ("speaker,text,message\nAna,Hi,Oh", "--text-column"),
        ("speaker,text,text\nAna,Hi,Oh", "two columns"),
        ("speaker,text\nAna,Hi\nBen,Yes, it is", "line 3"),
        ('speaker,text\nAna,"Hi\nBen,Yes', "line 2"),
        ("speaker,text\nAna,Hi\nand more", "line 3"),
        ("speaker,text\n", "no rows"),
    ],
)
def test_ambiguity_is_named(text, words, refusal):
    assert words in refusal(text)


def test_a_column_that_is_not_there(refusal):
    assert "'speaker', 'text'" in refusal("speaker,text\nAna,Hi", text_column="body")


def test_system_rows_are_not_speech(said):
    assert said("role,content\nsystem,Be brief.\nuser,Hi") == ["user|Hi"]
    assert said("speaker,text\nsystem,Hi") == ["system|Hi"]


def test_a_quoted_tsv_cell_may_still_span_lines(said):
    assert said('speaker\ttext\nAna\t"Hi\nthere"\nBen\t"a ""b"""') == ["Ana|Hi\nthere", 'Ben|a "b"']


def test_a_developer_among_people_is_one_of_them(said):
    assert said("role,text\nmanager,Done?\ndeveloper,Yes.") == ["manager|Done?", "developer|Yes."]
    assert said("role,text\ndeveloper,Be brief.\nuser,Hi") == ["user|Hi"]


def workbook(zipped, **sheets):
    def cell(value):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value}</v></c>"

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" sheetId="1" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{office}/worksheet" Target="worksheets/{name}.xml"/>' for name in sheets
    )
    book = f'<Relationship Id="w" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    files = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for name, rows in sheets.items():
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        files[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    return zipped(files)


def test_each_sheet_of_a_workbook_is_a_table(zipped, read, doubts, refusal):
    table = [["Call, of 4 March"], ["start", "speaker", "text"], [1.5, 7, 42], [3, "Ben", 'Yes, "it" is']]
    data = workbook(zipped, May=table, Empty=[], Notes=[["Checked by Cy"]], June=table)
    may, june = read(data, "calls.xlsx")
    assert (may.id, june.id) == ("calls-May", "calls-June")
    assert [(turn.speaker, turn.text, turn.start_time) for turn in may.turns] == [
        ("7", "42", 1.5),
        ("Ben", 'Yes, "it" is', 3),
    ]
    assert ["sheet 'Notes'" in doubt for doubt in doubts(data)] == [True]
    assert "--text-column" in refusal(workbook(zipped, May=[["wer", "was"], ["Ana", "Hi"]]))
    assert "not a workbook" in refusal("speaker,text\nAna,Hi", format="xlsx")
