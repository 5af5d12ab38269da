"""Both papers' experiments, with their systems beside ours."""
