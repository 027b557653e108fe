"""Pages for people who only watch: the public link and the projector."""
