"""What people see and hear. `app.QtDesktop` is the way in; everything else runs on Qt's thread."""
