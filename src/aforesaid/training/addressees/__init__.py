"""Fitting the choice of addressee. It needs no encoder and no PyTorch."""
