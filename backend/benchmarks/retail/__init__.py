"""The parts of `order_rules.py`."""
