"""Shoppers' questions, labelled by the answer that would serve them."""
