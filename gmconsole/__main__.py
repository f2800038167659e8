from gmconsole.cli.main import main

main()
