from aforesaid.training.progress import Progress


def test_a_log_gets_plain_lines(capsys):
    with Progress("epoch 1", 1000) as progress:
        for _ in range(1000):
            progress.advance()
        progress.note = "loss 0.5"
    first, last = capsys.readouterr().err.removesuffix("\n").split("\n")
    assert first.startswith("epoch 1") and "1000/1000" in last and "loss 0.5" in last
    assert (first + last).isprintable()
