"""`python -m gramend` is the `gramend` command."""

from gramend.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
