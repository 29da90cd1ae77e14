"""`aforesaid convert`: read and write, with no model."""

from aforesaid.cli import inputs, options, outputs
from aforesaid.core.errors import UsageError


def command(
    paths: options.Inputs,
    to: options.To = None,
    output: options.Output = None,
    from_format: options.From = None,
    speaker_column: options.SpeakerColumn = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    speakers: options.Speakers = None,
    encoding: options.Encoding = None,
) -> None:
    """Write inputs in another format, with no model.

    The annotation of corpus files and of saved results is kept.
    """
    format = to or outputs.format_of(output)
    if format is None:
        raise UsageError("convert needs the output's format; add one, as in --to json")
    reader = inputs.reader(from_format, speaker_column, text_column, id_column, speakers, encoding)
    inputs.process(paths, reader, list, outputs.writer_for(format, output), output)
