#!/usr/bin/env python3
from casino.cli import main

if __name__ == "__main__":
    main()
