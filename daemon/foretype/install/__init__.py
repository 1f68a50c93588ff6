"""What install.sh and install.ps1 do. It runs before anything is installed: standard library only."""
