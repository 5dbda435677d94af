"""Tools that readers turn on their own pipelines. TensorFlow is imported on first use."""
