"""What was reported before and since each promise that the user was given, allowing for her own outreach."""
