"""Files in and out: import, export and backup."""
