"""What keeps strangers and other sites out of the desk."""
