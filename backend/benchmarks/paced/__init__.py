"""The parts of a paced run: a shop, a model, servers, shoppers and their figures."""
