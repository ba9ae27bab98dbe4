"""What the product is measured against: stock Django, a login, one durable UPDATE, one line."""
