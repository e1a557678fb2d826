"""What people can do at a table. An action checks all it needs, asks the table's parts to change, and returns."""
