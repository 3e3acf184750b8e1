"""Questions about a customer's purchases, answered by SQL over their own rows."""
