"""The UCI handwritten digits, as arrays and as a TFDS dataset. See data/README.md."""

import contextlib
import functools
import gzip
import io
from importlib import resources

import numpy as np

from ._scratch import temp_dir


def load_digits() -> tuple[np.ndarray, np.ndarray]:
    """1,797 float32 images of shape (8, 8, 1) with values from 0 to 1, and their int32 labels."""
    packed = resources.files("tfdata_pitfalls").joinpath("data/digits.csv.gz").read_bytes()
    table = np.loadtxt(io.BytesIO(gzip.decompress(packed)), delimiter=",", dtype="int32")
    return (table[:, :64].reshape(-1, 8, 8, 1) / 16).astype("float32"), table[:, 64].copy()


@functools.cache
def prepare_tfds_digits() -> str:
    """Write the digits as the TFDS dataset "uci_digits", in 8 files, and return its data_dir."""
    import tensorflow_datasets as tfds

    if not hasattr(tfds, "load"):
        raise ImportError(
            "tensorflow_datasets was imported without its API. The usual cause is a "
            "tensorflow-metadata that is too new for the installed protobuf. "
            "Install the course's helpers again, which pins it, and restart the kernel."
        )
    from ._tfds_builder import UciDigits

    # Otherwise tfds.load looks every name up in an online index of community datasets.
    tfds.core.visibility.set_availables([tfds.core.visibility.DatasetType.TFDS_PUBLIC])
    tfds.disable_progress_bar()
    data_dir = str(temp_dir())
    config = tfds.download.DownloadConfig(num_shards=8, try_download_gcs=False)
    with contextlib.redirect_stdout(io.StringIO()):
        UciDigits(data_dir=data_dir).download_and_prepare(download_config=config)
    return data_dir
