"""The one module that knows TensorFlow's private names."""


def leave_debug_mode() -> None:
    """Undo `tf.data.experimental.enable_debug_mode()`, which has no public opposite."""
    from tensorflow.python.data.ops import debug_mode

    debug_mode.toggle_debug_mode(False)
