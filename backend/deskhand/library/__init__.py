"""What a shop knows: its files, with what staff have written and uploaded laid over them."""
