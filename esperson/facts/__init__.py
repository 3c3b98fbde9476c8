"""What a page or a row says about someone, and one comparison of two facts."""
