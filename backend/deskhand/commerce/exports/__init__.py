"""One module for each form of export: its column map, and what its rows mean."""
