"""The parts of the paced run: a shop, a model, two servers, shoppers and a report."""
