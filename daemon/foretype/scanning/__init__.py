"""Switch access and the board. Like the Composer that it is part of, it runs on given time."""
