"""Section 2.1: the Workspace Coreference System."""
