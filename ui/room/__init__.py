"""A live room: phones follow the teacher, answer questions, and act as an ensemble."""
