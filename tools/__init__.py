"""Tools for developers. None of this is installed with the site."""
