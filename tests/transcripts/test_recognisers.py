"""The JSON of speech recognisers."""

import pytest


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


def test_assemblyais_paragraphs_are_in_milliseconds(read):
    paragraph = {"text": "It came.", "start": 250, "end": 900, "confidence": 0.9, "words": []}
    assert times(read({"paragraphs": [paragraph]})) == [(None, "It came.", 0.25, 0.9)]


def test_googles_second_version_in_a_batch(read):
    def result(word, start, speaker):
        said = {"word": word, "startOffset": f"{start}s", "endOffset": f"{start + 1}s", "speakerLabel": speaker}
        return {"alternatives": [{"transcript": word, "words": [said]}]}

    results = [result("Hi.", 0, "1"), {"languageCode": "en-us"}, result("Hi.", 2, "2")]
    expected = [("Speaker 1", "Hi.", 0, 1), ("Speaker 2", "Hi.", 2, 3)]
    assert times(read({"results": results})) == expected
    assert times(read({"response": {"results": {"gs://a/b.wav": {"transcript": {"results": results}}}}})) == expected


def test_google_without_words(said):
    results = [{"alternatives": [{"transcript": text}], "channelTag": tag} for text, tag in (("Hi.", 1), (" Yes.", 2))]
    assert said({"results": results}) == ["Speaker 1|Hi.", "Speaker 2|Yes."]


def test_azures_fast_transcription(read):
    phrase = {"speaker": 1, "offsetMilliseconds": 500, "durationMilliseconds": 400, "text": "Hi."}
    assert times(read({"combinedPhrases": [], "phrases": [phrase]})) == [("Speaker 1", "Hi.", 0.5, 0.9)]


def test_ibm_with_and_without_times(said):
    def response(**best):
        return {"results": [{"final": True, "alternatives": [{"transcript": "it came ", **best}]}]}

    words = [["it", 0, 1], ["%HESITATION", 1, 2], ["came", 2, 3]]
    assert said({**response(timestamps=words), "speaker_labels": [{"from": 0, "speaker": 0}]}) == ["Speaker 0|it came"]
    assert said(response()) == ["None|it came"]


def test_speechmatics_second_version(said):
    def item(kind, content, start, speaker):
        return {
            "type": kind,
            "start_time": start,
            "end_time": start,
            "alternatives": [{"content": content, "speaker": speaker}],
        }

    results = [item("word", "Hi", 0, "S1"), item("punctuation", ".", 0, "S1"), item("word", "Yes", 1, "UU")]
    assert said({"format": "2.9", "results": results}) == ["S1|Hi.", "None|Yes"]


def test_elevenlabs_sounds_are_not_speech(said):
    words = [{"text": "(laughs)", "type": "audio_event"}, {"text": "Hi.", "type": "word", "speaker_id": "speaker_0"}]
    assert said({"language_code": "en", "text": "(laughs) Hi.", "words": words}) == ["speaker_0|Hi."]


def test_whisper_cpps_console(read):
    text = (
        "whisper_model_load: loading model\n\n[00:00:00.000 --> 00:00:02.000]  (speaker 0) Is it back?\n"
        "[00:00:02.000 --> 00:00:03.000]  (speaker ?) Hm.\n\nwhisper_print_timings: total time = 1 ms\n"
    )
    assert times(read(text)) == [("speaker 0", "Is it back?", 0, 2), (None, "Hm.", 2, 3)]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}    00:00:0{n}    {text}  \n",
        "SPEAKER: {name}\n{text}\n",
        "00:00:0{n},100 --> 00:00:0{n},900 [{name}]\n{text}\n\n",
    ],
)
def test_recognisers_plain_text(layout, sure):
    pairs = [("S1", "Is it back?"), ("S2", "It is.")]
    written = "".join(layout.format(n=n, name=name, text=text) for n, (name, text) in enumerate(pairs))
    assert sure(written) == ["S1|Is it back?", "S2|It is."]


def test_whisper_cpps_console_and_csv(read):
    console = (
        "whisper_init_from_file: loading model\n[00:00:00.500 --> 00:00:01.000]   Hi.\n"
        "[00:00:01.000 --> 00:00:02.000]   [BLANK_AUDIO]\nwhisper_print_timings: load time = 1 ms\n"
    )
    assert times(read(console)) == times(read('start,end,text\n500,1000," Hi."\n')) == [(None, "Hi.", 0.5, 1)]
    assert times(read("start,end,text\n500,502,Hi.\n")) == [(None, "Hi.", 500, 502)]


def test_assemblyais_sentences_without_their_words(read):
    response = {"audio_duration": 2, "sentences": [{"text": "Hi.", "start": 500, "end": 1000, "speaker": "A"}]}
    assert times(read(response)) == [("A", "Hi.", 0.5, 1)]


def test_a_voices_mark_may_have_a_no_break_space(said):
    assert said("(speaker\xa00) Is it back?\n(speaker\xa01) It is.") == ["speaker 0|Is it back?", "speaker 1|It is."]


def google(text, start=None, *, transcript=True, **more):
    """A result, which has words if it has a start."""
    words = [
        {"word": word, "startTime": f"{start + n}s", "endTime": f"{start + n + 1}s", **more}
        for n, word in enumerate(text.split() if start is not None else ())
    ]
    return {"alternatives": [{"transcript": text if transcript else "", **({"words": words} if words else {})}]}


def test_a_google_result_without_words_is_read(sure, said, doubts):
    results = [{"resultEndTime": "0s"}, google("Is it back?", 0), google("It is."), google("Good.", 5)]
    assert sure({"results": results}) == ["None|Is it back? It is. Good."]
    results = [google("Yes."), google("Yes. Is it?", 2, speakerLabel="1")]
    assert said({"results": results}) == ["None|Yes.", "Speaker 1|Yes. Is it?"]
    assert "at results[0].alternatives.0.transcript: 'Yes.' has no timed words" in doubts({"results": results})[0]


def test_a_google_result_without_words_is_not_read_again_when_restated(sure, doubts):
    last = google("Is it back? It is.", 0, transcript=False, speakerTag=1)
    for first in (google("Is it back?"), google("Is it back?", 0)):
        assert sure({"results": [first, google("It is."), last]}) == ["Speaker 1|Is it back? It is."]
        assert "'Not yet.'" in doubts({"results": [first, google("Not yet."), last]})[0]


def test_other_recognisers_parts_without_words(said, doubts):
    word, bare = {"word": "Hi.", "text": "Hi.", "start": 1, "end": 2}, {"transcript": "It came."}
    ibm = [{"final": True, "alternatives": [best]} for best in ({"timestamps": [["Hi.", 1, 2]]}, bare)]
    for response in (
        {"results": ibm, "speaker_labels": [{"from": 1, "speaker": 0}]},
        {"results": {"channels": [{"alternatives": [{"words": [word]}]}, {"alternatives": [bare]}]}},
        {"transcripts": [{"language_code": "en", "words": [word]}, {"text": "It came.", "words": []}]},
    ):
        speakers, texts = zip(*(turn.split("|") for turn in said(response)), strict=True)
        assert (len(set(speakers)), sorted(texts)) == (2, ["Hi.", "It came."])
        assert "'It came.' has no timed words" in doubts(response)[0]
