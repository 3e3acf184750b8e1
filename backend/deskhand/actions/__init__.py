"""Changes to an order: who may ask for one, the rules, and the record of each."""
