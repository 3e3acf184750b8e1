"""What a shopper approves: changes to an order and calls of a tool, with the record of each."""
