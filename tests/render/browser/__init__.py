"""The page in headless Chromium, used as a person would use it. All of these tests share one browser."""
