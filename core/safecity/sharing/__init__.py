"""All that is made for others. `private` sees the reports, and `public` only the `Summary` that is made of them."""
