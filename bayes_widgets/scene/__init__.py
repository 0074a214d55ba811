"""What a picture shows, as plain data that any painter can draw."""
