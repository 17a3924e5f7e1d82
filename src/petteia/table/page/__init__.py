"""What an open page is sent."""
