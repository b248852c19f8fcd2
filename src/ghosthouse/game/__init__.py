"""A game as Python sees it: checked arguments in, friendly values out."""
