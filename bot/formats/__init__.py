"""Text and files: what people type or upload, and what the bot writes down."""
