"""Case briefs as files."""
