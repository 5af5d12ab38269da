"""Questions, sheets and small editors."""
