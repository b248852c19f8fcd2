"""What several built-in bots share: their working memory, and ways of looking ahead."""
