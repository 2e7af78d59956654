"""All that is made for others. `private` sees the reports, `public` only the `Summary` that `disclose` makes of them."""
