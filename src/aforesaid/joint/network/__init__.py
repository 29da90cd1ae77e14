"""The parts that the architectures' networks share, in PyTorch. The shipped models run without this package."""
