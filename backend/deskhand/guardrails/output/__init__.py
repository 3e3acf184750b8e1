"""What the output gate holds back, and the checks that it then makes."""
