"""Teaching a joint model the links that a person has checked. The modules here need PyTorch."""
