"""Use cases for both front ends: synchronous, with progress and cancel, and no Qt."""
