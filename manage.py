#!/usr/bin/env python
from bingohall.cli import main

if __name__ == "__main__":
    main()
