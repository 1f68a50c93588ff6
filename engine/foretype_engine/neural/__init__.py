"""The optional neural stage. Importing this package loads none of its heavy dependencies."""

import os

# ONNX Runtime's own builds send usage events to Microsoft, on Linux too. Its call to turn that off
# comes too late: importing it already makes a device identifier and starts the uploader.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # the same for the download
