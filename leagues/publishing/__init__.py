"""What leaves the site: the public link, the projector, files and printed pages."""
