"""The JSON exports of messaging apps and AI assistants."""

import json

import pytest

import aforesaid


def slack(user, second, text, **more):
    return {"type": "message", "user": user, "ts": f"17095464{second:02}.000100", "text": text, **more}


SLACK = {
    "users.json": [{"id": "U1", "name": "ana", "profile": {"real_name": "Ana Lee"}}, {"id": "U2", "name": "ben"}],
    "channels.json": [{"id": "C1", "name": "general"}],
    "general/2024-03-05.json": [slack("U2", 30, "It is &lt;here&gt; <https://a.org>")],
    "general/2024-03-04.json": [
        slack("U1", 10, "<!here> <@U2> in <#C2|shed>?"),
        slack("U2", 11, "x", subtype="channel_topic"),
    ],
    "shed/2024-03-04.json": [slack("U2", 20, "Hi.")],
}
GENERAL = [("Ana Lee", "@here @ben in #shed?", 0), ("ben", "It is <here> https://a.org", 20)]


def test_a_slack_export_as_a_folder_a_zip_a_channel_or_a_day(tmp_path, zipped):
    for name, content in SLACK.items():
        (path := tmp_path / "export" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content))
    (tmp_path / "export.zip").write_bytes(zipped(SLACK))
    for name, channels in {"export": 2, "export.zip": 2, "export/general": 1}.items():
        dialogues = aforesaid.read(tmp_path / name)
        assert [dialogue.id for dialogue in dialogues] == ["general", "shed"][:channels]
        assert [(turn.speaker, turn.text, turn.start_time) for turn in dialogues[0].turns] == GENERAL
    assert aforesaid.read(tmp_path / "export/shed/2024-03-04.json")[0].speakers == ("ben",)


def test_a_slack_day_without_names_says_so(doubts):
    assert "users.json" in doubts([slack("U2", 20, "Hi.")])[0]


def test_discords_own_list_is_newest_first(sure):
    def message(second, kind, name, text):
        author = {"id": "1", "username": name, "global_name": None}
        stamp = f"2024-03-04T10:00:{second}+00:00"
        return {
            "channel_id": "9",
            "type": kind,
            "timestamp": stamp,
            "author": author,
            "content": text,
            "mentions": [author],
        }

    listed = [message(30, 19, "ben", "Yes <:ok:12>"), message(20, 7, "cy", "x"), message(10, 0, "ana", "I am <@1>")]
    assert sure(listed) == ["ana|I am @ana", "ben|Yes :ok:"]


def test_a_whole_telegram_account(read):
    said = {"type": "message", "date": "2024-03-04T10:00:00", "from": None, "from_id": "user1", "text": "Hi."}
    chats = [{"name": "Empty", "messages": []}, {"name": "Ana", "messages": [{"type": "service", "text": "x"}, said]}]
    [chat] = read({"about": "Your data.", "chats": {"list": chats}})
    assert (chat.meta, chat.speakers) == ({"name": "Ana"}, ("user1",))


def test_telegram_whose_first_message_has_no_type(read):
    photo = {"date": "2024-03-04T10:00:00", "from": "Ana", "from_id": "user1", "text": ""}
    said = {**photo, "type": "message", "text": "Hi."}
    [chat] = read({"name": "Studio", "type": "private_group", "messages": [photo, said]})
    assert [(turn.speaker, turn.text, turn.start_time) for turn in chat.turns] == [("Ana", "Hi.", 0)]


def test_messenger_escapes_bytes_and_lists_notices(sure, zipped):
    texts = [
        "Zoë sent an attachment.",
        "Reacted 😂 to your message ",
        "Liked a message",
        "Ben sent a photo.",
        "It’s 👍",
    ]
    messages = [
        {
            "sender_name": "Zoë Lee".encode().decode("latin-1"),
            "timestamp_ms": 1709546485000,
            "content": text.encode().decode("latin-1"),
        }
        for text in texts
    ]
    expected = ["Zoë Lee|It’s 👍", "Zoë Lee|Ben sent a photo."]
    assert sure({"messages": messages}) == expected
    assert sure(zipped({"inbox/zoe/message_1.json": {"messages": messages}, "ads.json": {"seen": []}})) == expected


def test_chatgpt_leaves_out_tools_thoughts_and_widgets(sure, zipped):
    def message(role, *parts, kind="multimodal_text", **more):
        return {"author": {"role": role}, "content": {"content_type": kind, "parts": list(parts)}, **more}

    path = [
        None,
        message("user", "I am a potter.", metadata={"is_visually_hidden_from_conversation": True}),
        message("user", {"content_type": "image_asset_pointer"}, {"text": "Who made it?"}),
        message("assistant", "Hm.", kind="thoughts"),
        message("assistant", "search it", recipient="web"),
        message("tool", "Found."),
        message("assistant", '\ue200entity\ue202["company","Brisko",0]\ue201 did. \ue200cite\ue202turn0search1\ue201'),
    ]
    mapping = {str(n): {"parent": str(n - 1) if n else None, "message": said} for n, said in enumerate(path)}
    expected = ["user|Who made it?", "assistant|Brisko did."]
    assert sure({"mapping": mapping}) == expected
    assert sure(zipped({"conversations.json": [{"mapping": mapping}], "user.json": {"id": 1}})) == expected


@pytest.mark.parametrize(("leaf", "answer"), [("b", "Old."), (None, "New.")])
def test_grok_follows_the_branch_that_was_kept(leaf, answer, sure):
    rows = [
        ("a", None, "human", "Well?"),
        ("b", "a", "ai", "Old."),
        ("c", "a", "ai", 'New.<grok:render id="1">2</grok:render>'),
    ]
    responses = [
        {"response": dict(zip(("_id", "parent_response_id", "sender", "message"), row, strict=True))} for row in rows
    ]
    chat = {"conversation": {"leaf_response_id": leaf}, "responses": responses}
    assert sure({"conversations": [chat]}) == ["human|Well?", f"ai|{answer}"]


def test_slacks_rich_text_is_read_where_there_is_no_other(sure):
    def section(*elements, kind="rich_text_section"):
        return {"type": kind, "elements": [{"type": "text", "text": e} if isinstance(e, str) else e for e in elements]}

    link, emoji = {"type": "link", "url": "https://a.org"}, {"type": "emoji", "name": "wave"}
    opening = section({"type": "user", "user_id": "U1"}, " is 1 < 2 > 0? ", link, " ", emoji, "\n")
    items = section(section("The kiln"), section("Its door"), kind="rich_text_list")
    more = {"blocks": [section(opening, items, kind="rich_text")], "user_profile": {"name": "ana"}}
    assert sure([slack("U1", 10, "", **more), slack("U1", 11, "Typed.", **more)]) == [
        "ana|@ana is 1 < 2 > 0? https://a.org :wave:\nThe kiln\nIts door",
        "ana|Typed.",
    ]


def with_extras(app, text, **extras):
    """An export in which Ana greets, and then sends `text` with the extras."""
    fields, key, around = {
        "slack": ({"type": "message", "ts": "1709546400.1", "username": "Ana"}, "text", {}),
        "discord": ({"author": {"name": "Ana"}}, "content", {"guild": {}, "channel": {}}),
        "telegram": ({"type": "message", "date": "2024-03-04T10:00:00", "from_id": "Ana"}, "text", {}),
        "messenger": ({"sender_name": "Ana", "timestamp_ms": 1709546485000}, "content", {}),
    }[app]
    return {**around, "messages": [{**fields, key: "Hi."}, {**fields, key: text, **extras}]}


@pytest.mark.parametrize(
    ("app", "extras"),
    [
        ("slack", {"blocks": [{"type": "section", "text": {"type": "mrkdwn", "text": "It broke."}}]}),
        ("slack", {"attachments": [{"from_url": "https://a.org", "text": "It broke."}]}),
        ("slack", {"files": [{"title": "a.m4a", "transcription": {"preview": {"content": "It broke."}}}]}),
        ("discord", {"embeds": [{"title": "", "description": "It broke."}]}),
        ("discord", {"message_snapshots": [{"message": {"content": "It broke."}}]}),
        ("discord", {"poll": {"question": {"text": "It broke."}}}),
        ("telegram", {"poll": {"question": "It broke.", "answers": []}}),
        ("messenger", {"share": {"share_text": "It broke."}}),
    ],
)
def test_other_text_in_a_message_is_warned_of(app, extras, doubts):
    [doubt] = doubts(with_extras(app, "", **extras))
    assert next(iter(extras)) in doubt
    assert "1 in all, such as 'It broke.'" in doubt
    assert doubts(with_extras(app, "", **extras), format=app) == []


def test_previews_and_pictures_raise_no_doubt(sure):
    assert sure(with_extras("slack", "See <a.org>", attachments=[{"from_url": "a.org", "text": "All of it"}]))
    assert sure(with_extras("slack", "", files=[{"title": "a.png"}])) == ["Ana|Hi."]
    assert sure(with_extras("discord", "See a.org", embeds=[{"url": "a.org", "title": "All of it"}]))
    assert sure(with_extras("telegram", "", text_entities=[{"text": "Yes."}])) == ["Ana|Hi.", "Ana|Yes."]


def test_a_card_in_a_zip_or_in_discords_text_is_warned_of(doubts, zipped):
    day = with_extras("slack", "Look.", attachments=[{"text": "It broke."}])["messages"]
    assert "'shed/2024-03-04.json', at [1].attachments[0]" in doubts(zipped({"shed/2024-03-04.json": day}))[0]
    text = "=====\nGuild: Shed\n\n[3/4/2024 10:00 AM] ana\nHi.\n\n[3/4/2024 10:01 AM] bot\n\n{Embed}\nIt broke.\n"
    assert "'It broke.'" in doubts(text)[0]


def test_chatgpts_content_of_an_unknown_kind_is_warned_of(said, doubts):
    contents = [{"content_type": "text", "text": "Hi."}, {"content_type": "code", "text": "It broke."}]
    mapping = {
        str(n): {"parent": str(n - 1) if n else None, "message": {"author": {"role": "user"}, "content": content}}
        for n, content in enumerate(contents)
    }
    assert said({"mapping": mapping}) == ["user|Hi."]
    assert "'It broke.'" in doubts({"mapping": mapping})[0]


def test_the_parts_of_a_messenger_thread_are_one_dialogue(tmp_path, zipped):
    def part(*seconds):
        sent = [
            {"sender_name": "Ana", "timestamp_ms": 1709546400000 + 1000 * n, "content": f"At {n}."} for n in seconds
        ]
        return {"title": "Shed", "messages": sent}

    inbox = "activity/messages/inbox"
    parts = {
        "ana/message_1": part(5, 4),
        "ana/message_2": part(3, 2),
        "ana/message_10": part(1),
        "cy/message_1": part(9),
    }
    files = {f"{inbox}/{name}.json": content for name, content in parts.items()}
    for name, content in files.items():
        (path := tmp_path / "export" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content))
    (tmp_path / "export.zip").write_bytes(zipped(files))
    for name, threads in {"export.zip": 2, "export": 2, f"export/{inbox}": 2, f"export/{inbox}/ana": 1}.items():
        thread, *others = aforesaid.read(tmp_path / name)
        assert [(turn.text, turn.start_time) for turn in thread.turns] == [(f"At {n + 1}.", n) for n in range(5)]
        assert (thread.meta, 1 + len(others)) == ({"title": "Shed"}, threads)
    with pytest.warns(aforesaid.ReadingWarning, match="name its folder"):
        aforesaid.read(tmp_path / "export" / inbox / "ana/message_2.json")
