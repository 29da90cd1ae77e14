"""The files of linguists' transcription tools, which the rustling and praatio libraries parse."""
