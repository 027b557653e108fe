"""The least that a signed-in Django request can cost, served beside the site for comparison."""
