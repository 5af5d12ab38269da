"""Writing a citation of a decision in a style. The styles are data, in resources/citation-styles.toml."""
