"""The optional neural stage. Importing this package loads none of its heavy dependencies."""
