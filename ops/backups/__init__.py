"""Backups that either database can write and read, in this release and in later ones."""
