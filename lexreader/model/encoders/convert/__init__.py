"""Converting published encoders to ONNX, without torch."""
