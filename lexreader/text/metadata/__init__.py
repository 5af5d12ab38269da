"""Reading a decision's title, court, date and number from its own words."""
