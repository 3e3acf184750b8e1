"""The router, the specialists, their tools, and the two engines that word an answer."""
