"""What staff may do. Each module is a feature, whose `routes` takes the objects that it uses."""
