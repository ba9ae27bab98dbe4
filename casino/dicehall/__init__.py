"""All that joins the game to the site."""
