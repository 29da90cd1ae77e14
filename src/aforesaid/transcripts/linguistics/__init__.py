"""The files of linguists' transcription tools, which the rustling library parses."""
