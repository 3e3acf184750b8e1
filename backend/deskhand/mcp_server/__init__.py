"""The agents' look-ups, served to other agents over MCP: translation only."""
