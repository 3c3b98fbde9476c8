"""One parser of names, a name's other forms, and one comparison."""
