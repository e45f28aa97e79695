from bingohall.cli import main

main()
