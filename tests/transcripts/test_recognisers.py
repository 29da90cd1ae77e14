"""The JSON of speech recognisers."""


def times(dialogues):
    return [(turn.speaker, turn.text, turn.start_time, turn.end_time) for turn in dialogues[0].turns]


def test_whisper_has_no_speakers(read):
    segments = [{"id": 0, "start": 0, "end": 1, "text": " Ana: it"}, {"id": 1, "start": 1, "end": 2, "text": " came."}]
    assert times(read({"text": " Ana: it came.", "segments": segments})) == [(None, "Ana: it came.", 0, 2)]


def test_whisperx_invents_no_speaker(said):
    segments = [
        {"start": 0, "end": 1, "text": "Hi.", "speaker": "SPEAKER_00"},
        {"start": 1, "end": 2, "text": "Hm.", "words": [{"word": "Hm."}]},
        {"start": 2, "end": 3, "text": "Yes.", "words": [{"word": "Yes.", "speaker": "SPEAKER_01"}]},
    ]
    assert said({"segments": segments}) == ["SPEAKER_00|Hi.", "None|Hm.", "SPEAKER_01|Yes."]


def test_whispers_relatives(read):
    expected = [(None, "Hi.", 0.5, 1)]
    assert times(read({"text": "Hi.", "chunks": [{"timestamp": [0.5, 1], "text": " Hi."}]})) == expected
    assert times(read({"transcription": [{"offsets": {"from": 500, "to": 1000}, "text": " Hi."}]})) == expected
    assert times(read("start\tend\ttext\n500\t1000\tHi.\n")) == expected


def aws_word(text, start, **more):
    return {"start_time": str(start), "end_time": str(start + 0.5), "alternatives": [{"content": text}], **more}


STOP = {"type": "punctuation", "alternatives": [{"content": "."}]}


def test_aws_words_take_speakers_from_segments(read):
    segments = [{"start_time": "0.0", "speaker_label": "spk_0"}, {"start_time": "2.0", "speaker_label": "spk_1"}]
    items = [aws_word("It", 0), aws_word("came", 1), STOP, aws_word("Good", 2), STOP]
    result = {"results": {"transcripts": [], "items": items, "speaker_labels": {"segments": segments}}}
    assert times(read(result)) == [("spk_0", "It came.", 0, 1.5), ("spk_1", "Good.", 2, 2.5)]


def test_aws_channels_do_not_cut_each_others_sentences(said):
    channels = [
        {"channel_label": "ch_0", "items": [aws_word("It", 0), aws_word("came", 1), STOP, aws_word("Bye", 3)]},
        {"channel_label": "ch_1", "items": [aws_word("Mhm", 0.5), STOP]},
    ]
    result = {"results": {"transcripts": [], "channel_labels": {"channels": channels}}}
    assert said(result) == ["ch_0|It came.", "ch_1|Mhm.", "ch_0|Bye"]


def test_call_analytics(read):
    entry = {"Content": "Hi.", "ParticipantRole": "AGENT", "BeginOffsetMillis": 40, "EndOffsetMillis": 900}
    assert times(read({"Transcript": [entry]})) == [("AGENT", "Hi.", 0.04, 0.9)]


def test_deepgram_speakers_and_channels(said):
    def channel(start, **more):
        return {"alternatives": [{"words": [{"word": "hi", "start": start, "end": start + 1, **more}]}]}

    assert said({"results": {"channels": [channel(0, speaker=0, punctuated_word="Hi.")]}}) == ["Speaker 0|Hi."]
    assert said({"results": {"channels": [channel(0)]}}) == ["None|hi"]
    assert said({"results": {"channels": [channel(5), channel(0)]}}) == ["Channel 1|hi", "Channel 0|hi"]


def test_assemblyai_without_speakers_or_unfinished(read, refusal):
    words = [{"text": "It", "start": 0, "end": 200, "speaker": None}, {"text": "came.", "start": 200, "end": 900}]
    transcript = {"status": "completed", "text": "It came.", "utterances": None, "words": words}
    assert times(read(transcript)) == [(None, "It came.", 0, 0.9)]
    assert "'processing'" in refusal({"status": "processing", "text": None, "words": None})


def test_a_wrong_field_is_refused_with_its_path(refusal):
    assert "at segments[1].text" in refusal({"segments": [{"start": 0, "text": "Hi"}, {"start": 1, "text": []}]})
