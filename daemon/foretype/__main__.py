from foretype.cli import main

main(prog_name="foretype")
