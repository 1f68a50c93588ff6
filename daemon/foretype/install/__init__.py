"""What install.sh and install.ps1 do. It runs first, so it has only the standard library."""
