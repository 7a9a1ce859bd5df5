"""The parts of the commands that talk to a person at a terminal. They know no rule."""
