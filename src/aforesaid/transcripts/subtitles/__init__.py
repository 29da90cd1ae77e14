"""Timed cues: WebVTT, SubRip and SubViewer."""
