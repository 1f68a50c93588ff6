"""Key scripts: the replay back end with its simulated field, the steps, and the recorder."""
