"""Metrics, schedules and trainers."""
