"""Fetching a form's submissions from KoboToolbox or ODK Central. Nothing here runs until the user asks."""
