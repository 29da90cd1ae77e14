"""The pretrained parsers, encoders and word vectors that the three systems share, and the cache of their output."""
