"""What El Grande and El Caballero share."""
