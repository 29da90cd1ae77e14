"""Signs that a reading is wrong, which become warnings."""
