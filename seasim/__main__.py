from seasim.cli import main

main()
