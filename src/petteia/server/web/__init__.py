"""Routes, authentication, middleware and the WebSocket."""
