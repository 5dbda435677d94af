"""A small classifier, so that lessons can show what a pipeline does to a model."""

from typing import Any


def new_model() -> Any:
    """A compiled Keras model for the digits, with one hidden layer and fixed starting weights."""
    import keras

    def dense(units: int, activation: str) -> Any:
        # A seed for each layer, because a global one would change the lessons' shuffles.
        weights = keras.initializers.GlorotUniform(seed=units)
        return keras.layers.Dense(units, activation, kernel_initializer=weights)

    model = keras.Sequential(
        [keras.Input((8, 8, 1)), keras.layers.Flatten(), dense(128, "relu"), dense(10, "softmax")]
    )
    model.compile(
        keras.optimizers.Adam(0.01),
        "sparse_categorical_crossentropy",
        metrics=["accuracy"],
        jit_compile=False,  # on a GPU, compiling would take longer than training
    )
    return model


def train_and_score(train: Any, test: Any, epochs: int = 1) -> float:
    """Fit a new model on batches of (image, label), and return its accuracy on `test`."""
    model = new_model()
    model.fit(train, epochs=epochs, verbose=0)
    return model.evaluate(test, verbose=0)[1]
