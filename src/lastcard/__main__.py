from lastcard.cli import main

main()
