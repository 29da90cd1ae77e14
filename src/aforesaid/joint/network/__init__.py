"""The joint network, in PyTorch. The default model runs its ONNX export, and never imports this package."""
