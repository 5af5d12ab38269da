"""Web pages: the decision without the site around it. Nothing is fetched or run."""
