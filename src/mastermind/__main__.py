"""`python -m mastermind` is the `mastermind` command."""

from mastermind.cli.main import main

if __name__ == "__main__":
    main()
