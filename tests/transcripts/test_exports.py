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
