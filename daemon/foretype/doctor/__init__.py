"""`foretype doctor`: each check yields findings, and each problem comes with its fix."""
