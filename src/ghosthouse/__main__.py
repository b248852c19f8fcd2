"""`python -m ghosthouse` is the `ghosthouse` command."""

from ghosthouse.cli.main import main

main()
