"""The assistant, served to other agents over A2A: translation only."""
