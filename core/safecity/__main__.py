"""`python -m safecity`: the command, for a Python whose scripts are not on the path, as in the installed app."""

from safecity.cli import main

if __name__ == "__main__":
    main()
