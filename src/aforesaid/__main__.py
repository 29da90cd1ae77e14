"""`python -m aforesaid` is the same as the `aforesaid` command."""

from aforesaid.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
