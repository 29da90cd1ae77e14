"""Filling in what a follow-up leaves out, with words that are copied from the conversation.

`excerpt` cuts the history down to one window of the default model's encoder, `hints` and `lists` add what its wording
shows, and `completer` asks the `network` for a phrase at a time, and then for the place of each.
"""
