"""Messaging apps: the logs that they save as text, and their JSON exports."""
