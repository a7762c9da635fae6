"""One importer for each kind of map that another program makes."""
