"""When to speak: calls, questions, reminders and the win."""
