"""A beam search over the arcade's own rules, for patterns that clear a board."""
