"""A league to take away: spreadsheets, the calendar feed and printed pages."""
