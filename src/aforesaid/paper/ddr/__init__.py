"""Section 2.4: Discourse Deixis Resolution."""
