"""The Chat Completions protocol, as OpenAI and the many servers that imitate it speak it."""
