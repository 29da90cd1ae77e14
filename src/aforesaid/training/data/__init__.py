"""What the trainer learns from: each kind of corpus, read into one form of document."""
